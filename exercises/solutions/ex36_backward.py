"""One answer to exercise 36, backward."""


def in_order(result):
    order = []

    def visit(number):
        if number not in order:
            for part, _ in number.made_from:
                visit(part)
            order.append(number)

    visit(result)
    return order


def backward(result):
    order = in_order(result)
    for number in order:
        number.slope = 0.0
    result.slope = 1.0
    for number in reversed(order):
        for part, local_slope in number.made_from:
            part.slope = part.slope + number.slope * local_slope  # the chain rule
