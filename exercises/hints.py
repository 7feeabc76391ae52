"""Three hints for each exercise: the idea, a way to do it, and a revealing input or the code."""

HINTS = {
    "step": [
        "The claim has two halves: sums above zero, and all the others. Check both.",
        "Write `if z > 0:` with one assert about step(z) under it, and another under `else:`.",
        "Think about z = 0. It is not above zero, so step(0) must equal 0.",
    ],
    "relu": [
        "Say exactly what the answer is, on both sides of zero.",
        "Widen the strategy, so that it reaches negative sums and large ones.",
        "relu(-1) must be exactly 0, and relu(7) must be 7.",
    ],
    "sigmoid": [
        (
            "Each part of the claim is one assert. A mirrored curve has the right range and is "
            "symmetric too."
        ),
        (
            "Far out the curve is flat in floats, so test `rises` in a second function, on "
            "st.floats(-10, 10): compare z with z + 1."
        ),
        (
            "sigmoid(0) < sigmoid(1), strictly. And some test must reach z = -1000, where a "
            "careless version overflows."
        ),
    ],
    "tanh": [
        "The claim is an equation, so work out both sides and compare them.",
        "The two sides are rounded differently. Assert that abs(left - right) < 1e-9.",
        "At z = 1 both sides are 0.761594; at z = -1 both are -0.761594.",
    ],
    "weighted_sum": [
        "Work out what the total should be from the pairs, and compare.",
        (
            "inputs = [x for x, w in pairs], and the same for the weights. Then loop over the "
            "pairs, starting from the bias."
        ),
        "Inputs [1, 2], weights [3, 4] and bias 5 must give 16.",
    ],
    "best": [
        "No score may beat the chosen one, and no earlier score may equal it.",
        (
            "The strategy never makes a negative score, and the chapter's failure needs them. A "
            "narrow range, like -3 to 3, also makes ties common."
        ),
        "best([-2, -1]) must be 1, and best([0, 0]) must be 0.",
    ],
    "gentle_gain": [
        (
            "A weight stretches the bearings along the curve. Can that make two different sums "
            "equal?"
        ),
        (
            "Start from the counts at a weight of 4. Then find the largest sum: the weight times "
            "the largest bearing."
        ),
        (
            "`python squash.py curve` has a row for a sum of 0.50, and `python squash.py bearing` "
            "has the counts."
        ),
    ],
    "gentle_gate": [
        (
            "The hidden sums keep their signs and lose their size. Which squash does not care about"
            " size?"
        ),
        (
            "Work one case by hand, x = 1 and y = 0: the hidden sums are 0.5 and -0.5. The output "
            "must be above 0 to say yes."
        ),
        "There sigmoid hands up 0.62 and 0.38, tanh 0.46 and -0.46, and relu 0.5 and 0.",
    ],
    "bite": [
        "Step and relu went wrong in the chapter because they made all six scores equal.",
        (
            "Put each of the six scores through step, then through relu. Is there still a tie for "
            "first place?"
        ),
        "Step turns them into 0, 0, 0, 0, 0, 1.",
    ],
    "never_one": [
        "Far enough out, the gap between the sigmoid and 1 is too small for a float to hold.",
        (
            "Let test_claim reach sums of 100. For the repair: the ends may be touched but never "
            "passed, and from -30 to 30 they are not even touched."
        ),
        (
            "sigmoid(36.74) is exactly 1.0. sigmoid(12) and sigmoid(-12) are strictly inside, and "
            "sigmoid(60) is not above 1."
        ),
    ],
    "no_ties": [
        "Equal sums prove nothing, so assume(a != b). Where is the curve flattest?",
        (
            "Let test_claim reach 100. Repair it with two tests: `<=` for any two sums in order, "
            "and `<` for z and z + 0.01 with z from -5 to 5."
        ),
        "tanh(20) == tanh(21). But tanh(2) < tanh(2.01), and tanh(1) <= tanh(60).",
    ],
    "nudge_back": [
        (
            "Each addition rounds its result, and subtracting does not bring back the digits that "
            "were lost."
        ),
        (
            "Use st.floats(-1, 1). For the repair, allow a gap: far smaller than the nudge, yet "
            "larger than rounding, which is about 1e-15 here."
        ),
        (
            "Try w = 0.99999. A gap of 1e-12 lets that through, and still catches a version that "
            "turns 0.1234567 into 0.123457."
        ),
    ],
    "softmax": [
        "Adding up to 1 is not enough: equal shares do that too. Test how two chances compare.",
        (
            "In a second test, draw one score and call chances([score, score + 1]). math.isclose(a,"
            " b) compares floats. Let the scores reach 1000."
        ),
        (
            "chances([0, 1]) is [0.269, 0.731], and 0.731 is e times 0.269. chances([1000, 1001]) "
            "is the same."
        ),
    ],
    "adds_to_one": [
        "Each chance is rounded on its own, and the roundings need not cancel.",
        (
            "Give test_claim the strategy that test_repaired has. Rounding costs about 1e-16 a "
            "chance, so a tolerance of 0.001 forgives far too much."
        ),
        ("The chances of [0, 2] add up to 0.9999999999999999. A tolerance of 1e-12 forgives that."),
    ],
    "bearings": [
        (
            "A high gain pushes the outer bearings to where tanh is flat, and you have seen tanh "
            "tie there."
        ),
        (
            "Let the gain reach 50. In the repair, assert 201 for gains up to 10 and fewer for "
            "gains from 20; say nothing in between."
        ),
        "At a gain of 20 there are only 189 answers. At 4 there are 201.",
    ],
    "layer": [
        (
            "Each neuron's answer is a weighted_sum, which you can trust. One neuron cannot show a "
            "mix-up between neurons."
        ),
        "Use three biases. Neuron j owns weights[j * len(inputs) : (j + 1) * len(inputs)].",
        "Inputs [1, 0], weights [1, 2, -3, 4] and biases [0, 1] must give [1, -2].",
    ],
    "collapse": [
        (
            "Run the inputs through both rows, and through the collapsed row. The answers must be "
            "equal."
        ),
        (
            "With one input or one output, weights in the wrong order look right. Use two inputs, "
            "three hidden neurons and two outputs."
        ),
        (
            "Below ([1, 2, 3, 4], [1, 1]) and above ([1, 2, 3, 4], [1, 1]) turn the inputs [1, 0] "
            "into [11, 23]."
        ),
    ],
    "checkpoint": [
        (
            "Each question is one section of the chapter with new numbers. The verdict names the "
            "first one that is off."
        ),
        (
            "To re-price: a neuron that said h (0 or 1) now says t (-1 or 1), so put (t + 1) / 2 in"
            " place of each h and multiply out. The chapter counts one addition for each multiply "
            "and each bias."
        ),
        (
            "e to the power -0.3 is 0.740818. h1 - 3*h2 - 0.5 becomes (t1 + 1)/2 - 3*(t2 + 1)/2 - "
            "0.5. A 5-4-3 net has 5*4 + 4*3 multiplies."
        ),
    ],
    "crop": [
        "Ink in two opposite corners puts ink on all four edges. Then only the margin may go.",
        (
            "Add a first row [1, 0, 0] and a last row [0, 0, 1]. Put bytes(margin) on both ends of "
            "each row, and blank rows above and below. Assert crop(page) == drawing."
        ),
        ("The drawing [1, 0, 0], [0, 0, 1] with a margin of 1 shows every bug, faint ink and all."),
    ],
    "line": [
        (
            "There are three things to check: the ends, each step, and each pixel's distance from "
            "the true line."
        ),
        (
            "With dx = x1 - x0 and dy = y1 - y0, a pixel is near enough if abs((x - x0) * dy - (y -"
            " y0) * dx) <= math.hypot(dx, dy) / 2. zip(pixels, pixels[1:]) gives the steps."
        ),
        (
            "From (0, 0) to (1, 3) there must be four pixels. From (0, 0) to (10, 1), the pixel (9,"
            " 0) is too far off."
        ),
    ],
    "slopes": [
        (
            "Use a bowl for the error. A straight error has the same slopes everywhere, which hides"
            " a bug."
        ),
        (
            "Write `def error(v): return sum(x * x for x in v)`, and compare each slope with 2 * x "
            "to within 0.001."
        ),
        "At w = [1, 3] that bowl's slopes are 2 and 6.",
    ],
    "backprop": [
        "Find all nine slopes both ways, and compare them one by one.",
        (
            "Define error(v) inside your test as the squared miss with weights v. Nudging is off by"
            " up to about 0.0001, and the slopes are small, so allow 0.001."
        ),
        (
            "With w = [0, 0, 0, 0, 0, 0, 1, -1, 0], both inputs 1 and want 0, the first three "
            "slopes are 0.0625 and the next three -0.0625."
        ),
    ],
    "any_order": [
        "Tenths often add up to exactly zero on paper, and no float holds a tenth exactly.",
        (
            "Use st.integers(-10, 10).map(lambda n: n / 10) for all three. For the repair, use the "
            "same with Fraction(n, 10), and the same assert."
        ),
        "Try the weights 0.1 and 0.6 with a bias of -0.7.",
    ],
    "bare_xor": [
        (
            "Give both hidden neurons the same weights, and output weights of 1 and -1. The inputs "
            "then cancel, and an output bias can cancel the rest."
        ),
        (
            "Draw whole numbers g, b1 and b2 from 1 to 10, and return [g / 10] * 4 + [b1 / 10, b2 /"
            " 10, 1, -1, (b2 - b1) / 10]. For the repair, use lists of nine Fraction(n, 10),"
            " n from -10 to 10."
        ),
        "Try w = [0.1, 0.1, 0.1, 0.1, 0.8, 0.5, 1, -1, -0.3].",
    ],
    "own_neuron": [
        "Keep a running total. It starts at the bias, and each input adds itself times its weight.",
        (
            "`for x, w in zip(inputs, weights):` takes them in pairs. Return the total after the "
            "loop, not inside it. neuron is one line, which calls weighted_sum and squash."
        ),
        """one way to write it is
        total = bias
        for x, w in zip(inputs, weights):
            total = total + x * w
        return total
        # and in neuron:
        return squash(weighted_sum(inputs, weights, bias))""",
    ],
    "own_sigmoid": [
        "math.exp(710) is too large for a float. For which z does your code ask for that much?",
        (
            "Far below zero the sigmoid is as good as 0, so an `if` can answer those sums without "
            "calling math.exp."
        ),
        """one way to write it is
        if z < -700:
            return 0.0
        return 1 / (1 + math.exp(-z))""",
    ],
    "own_layer": [
        "One neuron is one call of your weighted_sum. A layer makes that call for each row.",
        (
            "Start with an empty list. Loop over zip(rows, biases), and append one sum each time "
            "round."
        ),
        """one way to write it is
        sums = []
        for row, bias in zip(rows, biases):
            sums.append(weighted_sum(inputs, row, bias))
        return sums""",
    ],
    "own_softmax": [
        (
            "Go through the list twice: once to raise e to each score, and once to divide by the "
            "total."
        ),
        (
            "Taking the same amount from every score changes no chance. Take the largest score "
            "from each, and math.exp is never asked for more than exp(0)."
        ),
        """one way to write it is
        raised = [math.exp(score - max(scores)) for score in scores]
        return [share / sum(raised) for share in raised]""",
    ],
    "forward": [
        "There are four steps: layer, sigmoid, layer, chances. The output layer has no sigmoid.",
        (
            "Your sigmoid takes one number, so call it on each hidden sum in turn. The output "
            "layer's inputs are that new list, and not the network's own inputs."
        ),
        """one way to write it is
        rows, biases = net[0]
        said = [sigmoid(z) for z in layer(inputs, rows, biases)]
        rows, biases = net[1]
        return said, chances(layer(said, rows, biases))""",
    ],
    "own_slopes": [
        "Each slope needs two errors: that of w, and that of a copy of w with one number nudged.",
        (
            "Loop over range(len(w)), and make a fresh copy each time round with list(w). (`nudged"
            " = w` makes no copy.) loss needs chances(scores), and then just the one at the label."
        ),
        """one way to write it is
        found = []
        for i in range(len(w)):
            nudged = list(w)
            nudged[i] = nudged[i] + 0.0001
            found.append((error(nudged) - error(w)) / 0.0001)
        return found
        # and in loss:
        return -math.log(chances(scores)[label])""",
    ],
    "output_blame": [
        (
            "In each row of slopes, all but one are the same as the chances. Which one is not, and"
            " by how much?"
        ),
        (
            "An output's blame is the chance that it gave, less the chance that it should have "
            "given: 1 for the label, and 0 for the others."
        ),
        """one way to write it is
        blames = list(given)
        blames[label] = blames[label] - 1
        return blames""",
    ],
    "hidden_blame": [
        (
            "Use one loop inside another: the outer over the hidden neurons, and the inner over "
            "the outputs. Start each neuron's total at 0."
        ),
        (
            "For j in range(len(said)), add up blames[k] * rows[k][j] for k in range(len(blames)),"
            " and append total * said[j] * (1 - said[j]). In backpropagate, the rows are the "
            "output layer's."
        ),
        """one way to write it is
        hidden = []
        for j in range(len(said)):
            total = sum(blames[k] * rows[k][j] for k in range(len(blames)))
            hidden.append(total * said[j] * (1 - said[j]))
        return hidden
        # and in backpropagate:
        said, given = forward(net, inputs)
        blames = output_blames(given, label)
        rows, biases = net[1]
        return said, passed_back(blames, rows, said), blames""",
    ],
    "downhill": [
        (
            "Neuron j has one blame, blames[j]. It moves biases[j] once, and each rows[j][i] once."
            " The hidden layer's inputs are `inputs`; the output layer's are what the hidden "
            "neurons said."
        ),
        (
            "In apply, loop over j, and inside that over i; move the bias outside the inner loop. "
            "learn calls backpropagate once, and then apply twice: for net[0] and for net[1]."
        ),
        """one way to write it is
        for j in range(len(rows)):
            biases[j] = biases[j] - rate * blames[j]
            for i in range(len(inputs)):
                rows[j][i] = rows[j][i] - rate * blames[j] * inputs[i]
        # and in learn:
        said, hidden, output = backpropagate(net, inputs, label)
        rows, biases = net[0]
        apply(rows, biases, inputs, hidden, rate)
        rows, biases = net[1]
        apply(rows, biases, said, output, rate)""",
    ],
    "train": [
        (
            "Every weight needs its own call of random.uniform(-0.1, 0.1), and the biases can "
            "start at 0. Training is two loops: over the epochs, and inside that over the "
            "examples."
        ),
        (
            "The hidden layer is random_layer(196, n), and the output layer random_layer(n, 10). "
            "Try 16 hidden neurons, a rate of 0.1 and 3 epochs."
        ),
        """one way to write it is
        rows = [[random.uniform(-0.1, 0.1) for i in range(inputs)] for j in range(neurons)]
        return rows, [0.0] * neurons
        # and in train:
        net = [random_layer(196, 16), random_layer(16, 10)]
        for epoch in range(3):
            random.shuffle(examples)
            for inputs, label in examples:
                learn(net, inputs, label, 0.1)
        return net""",
    ],
}
