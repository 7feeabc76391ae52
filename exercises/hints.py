"""Three hints for each exercise: the idea, a way to do it, and a revealing input or the code."""

HINTS = {
    "step": [
        "The claim has two halves: sums above zero, and all the other sums. Check both halves.",
        "Write `if z > 0:` with one assert about step(z) under it, and another under `else:`.",
        "Think about z = 0. It is not above zero, so step(0) must equal 0.",
    ],
    "relu": [
        "Say exactly what the answer is, below zero and above zero.",
        "Change the strategy, so that it makes negative sums and large sums too.",
        "relu(-1) must be exactly 0, and relu(7) must be 7.",
    ],
    "sigmoid": [
        (
            "Write one assert for each part of the claim. A curve that falls can pass the first "
            "two parts, so you need the third."
        ),
        (
            "For the first two parts, keep the strategy that is there. For the third, copy the "
            "whole test and rename it. Give it st.floats(-10, 10), and assert sigmoid(z) < "
            "sigmoid(z + 1)."
        ),
        (
            "Use < and not <= to test that it rises. Check both ends of the range, 0 and 1. One "
            "test must reach z = -1000, where a careless version raises an error."
        ),
    ],
    "tanh": [
        "The claim is an equation. Work out both sides, and compare them.",
        (
            "Assert that abs(left - right) < 1e-9. Without abs, a large negative difference would "
            "pass."
        ),
        "At z = 1, both sides are 0.761594. At z = -1, both sides are -0.761594.",
    ],
    "weighted_sum": [
        "Use the pairs to work out what the total should be. Then compare it with the answer.",
        (
            "Write inputs = [x for x, w in pairs], and do the same for the weights. For your own "
            "total, start from the bias and loop over the pairs."
        ),
        "The inputs [1, 2], the weights [3, 4] and the bias 5 must give 16.",
    ],
    "best": [
        "No score may be higher than the chosen one. No earlier score may be equal to it.",
        (
            "The strategy never makes a negative score, and one bug shows only on those. A small "
            "range, such as -3 to 3, also makes many ties."
        ),
        "best([-2, -1]) must be 1, and best([0, 0]) must be 0.",
    ],
    "gentle_gain": [
        "The weight multiplies every bearing. Can that make two different sums equal?",
        (
            "Start from the counts at a weight of 4. The largest sum is the weight times the "
            "largest bearing."
        ),
        (
            "`python squash.py curve` has a row for a sum of 0.50. `python squash.py bearing` "
            "shows the counts at a weight of 4."
        ),
    ],
    "gentle_gate": [
        (
            "The hidden sums get smaller, but their signs stay the same. Which squash looks only "
            "at the sign?"
        ),
        (
            "Work out one case by hand. For x = 1 and y = 0, the hidden sums are 0.5 and -0.5. The "
            "output must be above 0 to say yes."
        ),
        "In that case, sigmoid says 0.62 and 0.38. Tanh says 0.46 and -0.46. Relu says 0.5 and 0.",
    ],
    "bite": [
        "In the chapter, step and relu went wrong because they made all six scores equal.",
        (
            "Put the six scores through step, and then do the same with relu. Is there still a tie "
            "for first place?"
        ),
        "Step turns them into 0, 0, 0, 0, 0, 1.",
    ],
    "never_one": [
        "For a large sum, the gap between the sigmoid and 1 is too small for a float to hold.",
        (
            "Let test_claim reach sums of 100. In the repair, the answer may be 0 or 1, but never "
            "outside them. For sums from -30 to 30, it is never exactly 0 or 1."
        ),
        (
            "sigmoid(36.74) is exactly 1.0. sigmoid(12) is below 1, and sigmoid(-12) is above 0. "
            "sigmoid(60) is not above 1."
        ),
    ],
    "no_ties": [
        "Begin with assume(a != b). Where is the curve flattest?",
        (
            "Let test_claim reach 100. In one repair, use <= for any two sums that are in order. "
            "In the other, use < for z and z + 0.01, with z from -5 to 5."
        ),
        "tanh(20) == tanh(21). But tanh(2) < tanh(2.01), and tanh(1) <= tanh(60).",
    ],
    "nudge_back": [
        (
            "Each addition rounds its result. Subtracting does not bring back the digits that were "
            "lost."
        ),
        (
            "Use st.floats(-1, 1) in test_claim. In the repair, allow a gap. It must be much "
            "smaller than the nudge, but larger than rounding, which is about 1e-15 here."
        ),
        (
            "Try w = 0.99999. A gap of 1e-12 allows for its rounding. That gap still catches a "
            "version that turns 0.1234567 into 0.123457."
        ),
    ],
    "softmax": [
        (
            "Equal chances also add up to 1, so that test is not enough. Also test how two chances "
            "compare."
        ),
        (
            "In a second test, take one score and call chances([score, score + 1]). "
            "math.isclose(a, b) compares two floats. Let the scores reach 1000."
        ),
        (
            "chances([0, 1]) is [0.269, 0.731], and 0.731 is e times 0.269. chances([1000, 1001]) "
            "is the same."
        ),
    ],
    "adds_to_one": [
        "Each chance is rounded separately, so their total can be a little more or less than 1.",
        (
            "Give test_claim the strategy that test_repaired has. Rounding changes each chance by "
            "about 1e-16, so a gap of 0.001 is much too large."
        ),
        (
            "The chances of [0, 2] add up to 0.9999999999999999. A gap of 1e-12 allows for that. "
            "Remember abs."
        ),
    ],
    "bearings": [
        (
            "A high gain moves the outer bearings to where tanh is flat. In exercise 11, you saw "
            "that tanh gives ties there."
        ),
        (
            "Let the gain reach 50. In the repair, assert 201 for gains up to 10, and fewer for "
            "gains of 20 or more. Assert nothing about the gains between those."
        ),
        "At a gain of 20 there are only 189 answers. At 4 there are 201.",
    ],
    "layer": [
        (
            "Each neuron's answer is a weighted_sum, and you can trust that function. You need "
            "several neurons to see whether they get mixed up."
        ),
        (
            "Use three biases. Neuron j has the weights from weights[j * len(inputs) : (j + 1) * "
            "len(inputs)]."
        ),
        "The inputs [1, 0], the weights [1, 2, -3, 4] and the biases [0, 1] must give [1, -2].",
    ],
    "collapse": [
        (
            "Run the inputs through the two rows. Then run them through the collapsed row. The "
            "answers must be equal."
        ),
        (
            "With only one input or one output, weights in the wrong order look right. Use two "
            "inputs, three hidden neurons and two outputs."
        ),
        "Let both rows be ([1, 2, 3, 4], [1, 1]). They turn the inputs [1, 0] into [11, 23].",
    ],
    "checkpoint": [
        (
            "Each question is one section of the chapter, with new numbers. The course names the "
            "first answer that is not right."
        ),
        (
            "For REPRICED: a neuron that said h (0 or 1) now says t (-1 or 1). Put (t + 1) / 2 in "
            "place of each h, and multiply out. For COSTS: the chapter counts one addition for "
            "each multiply, and one for each bias."
        ),
        (
            "e to the power -0.3 is 0.740818. h1 - 3*h2 - 0.5 becomes (t1 + 1)/2 - 3*(t2 + 1)/2 - "
            "0.5. A 5-4-3 net has 5*4 + 4*3 multiplies."
        ),
    ],
    "crop": [
        (
            "Ink in two opposite corners touches all four edges. Then `crop` may remove only the "
            "margin."
        ),
        (
            "Add a first row [1, 0, 0] and a last row [0, 0, 1]. Put bytes(margin) on both ends of "
            "each row. Put blank rows above and below. Assert that the crop of all this is the "
            "drawing."
        ),
        (
            "The drawing [1, 0, 0], [0, 0, 1] with a margin of 1 shows every bug. Its ink is very "
            "faint."
        ),
    ],
    "line": [
        (
            "Check three things: both ends, each step, and each pixel's distance from the true "
            "line. A step or a distance can be negative, so use abs."
        ),
        (
            "zip(pixels, pixels[1:]) gives each step. Let dx = x1 - x0 and dy = y1 - y0. A pixel "
            "is near enough if abs((x - x0) * dy - (y - y0) * dx) <= math.hypot(dx, dy) / 2."
        ),
        (
            "From (0, 0) to (1, 3), there must be four pixels. From (0, 0) to (10, 1), the pixel "
            "(9, 0) is too far from the line."
        ),
    ],
    "slopes": [
        (
            "Use an error that curves, like a bowl. A straight line has the same slope everywhere, "
            "and that hides a bug."
        ),
        (
            "Write `def error(v): return sum(x * x for x in v)`. For each x in w, assert that "
            "abs(slope - 2 * x) < 0.001."
        ),
        "At w = [1, 3], the slopes of that error are 2 and 6.",
    ],
    "backprop": [
        "Find all nine slopes in both ways, and compare them one by one.",
        (
            "Inside your test, write a function error(v) that gives the error with the weights v. "
            "Nudging can be wrong by about 0.0001, so allow a gap of 0.001."
        ),
        (
            "Take w = [0, 0, 0, 0, 0, 0, 1, -1, 0], with both inputs 1 and want = 0. The first "
            "three slopes are 0.0625, and the next three are -0.0625."
        ),
    ],
    "any_order": [
        "On paper, tenths often add up to exactly zero. But a float cannot hold a tenth exactly.",
        (
            "Use st.integers(-10, 10).map(lambda n: n / 10) for all three numbers. In the repair, "
            "use Fraction(n, 10) in place of n / 10, with the same assert."
        ),
        "Try the weights 0.1 and 0.6 with a bias of -0.7.",
    ],
    "bare_xor": [
        (
            "Give both hidden neurons the same weights, and use the output weights 1 and -1. Then "
            "the inputs cancel. The output bias can cancel the hidden biases."
        ),
        (
            "Draw whole numbers g, b1 and b2 from 1 to 10. Return [g / 10] * 4 + [b1 / 10, b2 / "
            "10, 1, -1, (b2 - b1) / 10]. In the repair, use lists of nine Fraction(n, 10), with n "
            "from -10 to 10."
        ),
        "Try w = [0.1, 0.1, 0.1, 0.1, 0.8, 0.5, 1, -1, -0.3].",
    ],
    "own_neuron": [
        "Keep a total that starts at the bias. For each input, add the input times its weight.",
        (
            "`for x, w in zip(inputs, weights):` takes them in pairs. Return the total after the "
            "loop, and not inside it. `neuron` is one line, which calls weighted_sum and then "
            "squash."
        ),
        """Here is one way to write it.
        total = bias
        for x, w in zip(inputs, weights):
            total = total + x * w
        return total
        # and in neuron:
        return squash(weighted_sum(inputs, weights, bias))""",
    ],
    "own_sigmoid": [
        "math.exp(710) is too large for a float. For which z does your code ask for so much?",
        (
            "Far below zero, the sigmoid is almost exactly 0. An `if` can give 0 for those sums, "
            "without calling math.exp."
        ),
        """Here is one way to write it.
        if z < -700:
            return 0.0
        return 1 / (1 + math.exp(-z))""",
    ],
    "own_layer": [
        "One neuron is one call of your weighted_sum. A layer makes that call for each row.",
        "Start with an empty list. Loop over zip(rows, biases), and append one sum each time.",
        """Here is one way to write it.
        sums = []
        for row, bias in zip(rows, biases):
            sums.append(weighted_sum(inputs, row, bias))
        return sums""",
    ],
    "own_softmax": [
        (
            "Go through the list twice. The first time, work out the powers of e. The second time, "
            "divide each one by their total."
        ),
        (
            "max(scores) is the largest score. Make a new list of math.exp(score - max(scores)). "
            "Then sum() of that list is the total."
        ),
        """Here is one way to write it.
        raised = [math.exp(score - max(scores)) for score in scores]
        return [share / sum(raised) for share in raised]""",
    ],
    "forward": [
        "There are four steps: layer, sigmoid, layer, chances. The output layer has no sigmoid.",
        (
            "Your sigmoid takes one number, so call it on each hidden sum. That new list is the "
            "inputs of the output layer."
        ),
        """Here is one way to write it.
        rows, biases = net[0]
        said = [sigmoid(z) for z in layer(inputs, rows, biases)]
        rows, biases = net[1]
        return said, chances(layer(said, rows, biases))""",
    ],
    "own_slopes": [
        (
            "Each slope needs two errors. One is the error of w. The other is the error of a copy "
            "of w, in which one number is nudged."
        ),
        (
            "Loop over range(len(w)), and make a new copy each time with list(w). `nudged = w` "
            "does not make a copy. In `loss`, work out chances(scores), and take the one at the "
            "label."
        ),
        """Here is one way to write it.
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
            "Compare each row of slopes with the chances. Only one number is different. Which one "
            "is it, and by how much?"
        ),
        (
            "An output's blame is the chance that it gave, minus the chance that it should have "
            "given. It should have given 1 for the label, and 0 for the others."
        ),
        """Here is one way to write it.
        blames = list(given)
        blames[label] = blames[label] - 1
        return blames""",
    ],
    "hidden_blame": [
        (
            "Use one loop inside another. The outer loop is over the hidden neurons, and the inner "
            "loop is over the outputs. Start each neuron's total at 0."
        ),
        (
            "For each j in range(len(said)), add up blames[k] * rows[k][j] for every output k. "
            "Then append total * said[j] * (1 - said[j]). In `backpropagate`, use the rows of the "
            "output layer."
        ),
        """Here is one way to write it.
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
            "Neuron j has one blame, blames[j]. It changes biases[j] once, and each rows[j][i] "
            "once. The hidden layer's inputs are `inputs`. The output layer's inputs are what the "
            "hidden neurons said."
        ),
        (
            "In `apply`, loop over j, and inside that loop over i. Change the bias outside the "
            "inner loop. `learn` calls backpropagate once. Then it calls apply for net[0], and for "
            "net[1]."
        ),
        """Here is one way to write it.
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
            "Every weight needs its own call of random.uniform. Training is two loops. The outer "
            "loop is over the epochs, and the inner loop is over the examples."
        ),
        (
            "The network is [random_layer(196, 16), random_layer(16, 10)]. Make it once, before "
            "the loops. Inside them, call learn(net, inputs, label, 0.1)."
        ),
        """Here is one way to write it.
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
    "own_number": [
        (
            "Each function has the same form as `square`: Number(the new value, [the pairs]). "
            "`add` and `multiply` need two pairs, one for a and one for b."
        ),
        (
            "In each pair, the first thing is a Number and the second is a plain number. In "
            "`multiply`, the pair for a is (a, b.value), because a * b grows b times as fast as a "
            "does."
        ),
        """Here is one way to write it.
        return Number(a.value + b.value, [(a, 1), (b, 1)])
        # and in multiply:
        return Number(a.value * b.value, [(a, b.value), (b, a.value)])
        # and in exp:
        return Number(math.exp(a.value), [(a, math.exp(a.value))])
        # and in log:
        return Number(math.log(a.value), [(a, 1 / a.value)])
        # and in sigmoid:
        h = plain_sigmoid(a.value)
        return Number(h, [(a, h * (1 - h))])""",
    ],
    "backward": [
        (
            "Draw the graph of a * b + a on paper, with an arrow back from each Number to its "
            "parts. Start with a slope of 1 at the result, and follow the arrows by hand."
        ),
        (
            "`if number not in order:` tests whether a Number is in your list. Two different "
            "Numbers can have the same value, so do not compare values. In `backward`, loop over "
            "reversed(order), and add number.slope * local_slope to each part.slope."
        ),
        """Here is one way to write it.
        order = []
        def visit(number):
            if number not in order:
                for part, local_slope in number.made_from:
                    visit(part)
                order.append(number)
        visit(result)
        return order
        # and in backward:
        order = in_order(result)
        for number in order:
            number.slope = 0
        result.slope = 1
        for number in reversed(order):
            for part, local_slope in number.made_from:
                part.slope = part.slope + number.slope * local_slope""",
    ],
    "autograd": [
        (
            "Copy your `forward` from exercise 29 into `loss`. Stop at the scores, and do not call "
            "`chances`. The sigmoid, exp and log in this file are the ones for Numbers."
        ),
        (
            "In `learn`, call backward(loss(net, inputs, label)) once. Then loop over "
            "weights_in(net), and change weight.value. `weight = ...` would change only the name, "
            "and not the network."
        ),
        """Here is one way to write it.
        rows, biases = net[0]
        said = [sigmoid(z) for z in layer(inputs, rows, biases)]
        rows, biases = net[1]
        scores = layer(said, rows, biases)
        total = sum(exp(score) for score in scores)
        return log(total) - scores[label]
        # and in learn:
        backward(loss(net, inputs, label))
        for weight in weights_in(net):
            weight.value = weight.value - rate * weight.slope
        # and in train:
        for epoch in range(300):
            for inputs, label in examples:
                learn(net, inputs, label, 0.5)""",
    ],
}
