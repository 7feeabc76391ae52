"""One answer to exercise 31, output_blame."""


def output_blames(given, label):
    blames = list(given)  # an output's blame is its chance, minus the chance it should have had
    blames[label] = blames[label] - 1
    return blames
