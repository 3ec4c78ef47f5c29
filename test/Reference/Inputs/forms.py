"""Compares every form and alias, on random operands, with the table's own pattern."""

import random
import re

from harness import TARGETS, table, tile_as, words

OPERAND = re.compile(r"\{(\w):([\w.]+)\}")
FORMS = table("isa/instructions.tsv")
REGISTERS = table("isa/registers.tsv")
WIDTHS = {"addr19s2": 19, "addr19s2w20": 20, "run16": 16}
rng = random.Random(1)


def pick(kind, second_choice):
    """Source text for an operand, and the value of its field."""
    if registers := [row for row in REGISTERS if row["class"] == kind]:
        row = rng.choice(registers)
        names = [row["name"], *re.findall(r"\$\w+", row["aliases"])]
        return rng.choice(names), int(row["number"])
    if kind == "hi12":
        value = rng.randrange(1, 4096)
        return hex(value << 20), value
    bits = WIDTHS.get(kind) or int(kind[1:])
    low = -(1 << bits - 1) if kind[0] == "s" else 0
    high = low + (1 << bits) - 1
    if second_choice:  # Beyond the signed form.
        low = 1 << bits - 1
    value = rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])
    return str(value), value


def encode(form, fields):
    pattern = form["pattern"]
    word = int(re.sub("[a-z]", "0", pattern), 2)
    for letter, value in fields.items():
        places = [31 - i for i, each in enumerate(pattern) if each == letter]
        if order := re.search(f"order:{letter}=(\\S+)", form["flags"]):
            places = [bit for high, low in re.findall(r"(\d+)-(\d+)", order[1])
                      for bit in range(int(high), int(low) - 1, -1)]
        word |= sum((value >> i & 1) << bit for i, bit in enumerate(reversed(places)))
    return word


def instance(syntax, form):
    """Random operands, of which no two results overlap."""
    while True:
        picked = {letter: pick(kind, "pick:2" in form["flags"])
                  for letter, kind in OPERAND.findall(syntax)}
        written = [(kind[0], picked[letter][1] + i) for letter, kind in OPERAND.findall(syntax)
                   if letter in form["writes"]
                   for i in range(2 if "pair" in kind else 4 if "quad" in kind else 1)]
        if len(written) == len(set(written)):
            return (OPERAND.sub(lambda match: picked[match[1]][0], syntax),
                    {letter: value for letter, (_, value) in picked.items()})


def of_alias(alias):
    """The form that a one-word alias stands for, and a function for its fields."""
    kinds = {"$m": "m", "$a": "a", "$a:": "apair"}
    mnemonic, operands = alias["expansion"].split(" ", 1)
    parts = [re.fullmatch(r"\{(.+):(.+)\}", each).groups() if each[0] == "{"
             else (re.search(r"\d+", each)[0], kinds[re.sub(r"\d", "", each)])
             for each in operands.split(", ")]
    form = next(form for form in FORMS if form["syntax"].startswith(mnemonic + " ")
                and [kind for _, kind in OPERAND.findall(form["syntax"])] == [k for _, k in parts])
    return form, lambda values: {
        letter: int(name) if name.isdigit() else values[name[-1]] * (-1 if "-" in name else 1)
        for (letter, _), (name, _) in zip(OPERAND.findall(form["syntax"]), parts)}


def statements():
    for form in FORMS:
        for _ in range(20):
            text, fields = instance(form["syntax"], form)
            yield form, text, encode(form, fields)
    for alias in table("isa/aliases.tsv"):
        if ";" not in alias["expansion"]:
            form, fields_of = of_alias(alias)
            for _ in range(20):
                text, values = instance(alias["alias"], {"flags": "", "writes": ""})
                if not (text.startswith("sub ") and text.endswith("-32768")):
                    yield form, text, encode(form, fields_of(values))


def check(target, context, cases):
    legal, refused = [], {}
    for form, text, word in cases:
        if target in form["arch"].split(",") and form["context"] in ("both", context):
            legal.append((text, word, form))
        else:
            refused[form["syntax"]] = text
    # Each statement has eight bytes, which `sendpicp` needs.
    source = "".join(f"{text}\n.align 8\n" for text, _, _ in legal)
    got = words(f".{context}\n.allow_invalid_repeat\n{source}", target)[::2]
    assert len(got) == len(legal)
    for (text, word, _), actual in zip(legal, got):
        assert word == actual, f"{text}: {actual:08x}, not {word:08x}"

    # Exactly the forms that are not `solo` can be bundled, each in its own lane.
    for text, word, form in {form["syntax"]: (t, w, form) for t, w, form in legal}.values():
        bundle = f"{{ nop; {text} }}" if form["lane"] == "aux" else f"{{ {text}; fnop }}"
        if "solo" in form["flags"]:
            refused[bundle] = bundle
        elif (target, context) == ("ipu21", "worker") and not re.search(r"\$a(1[23]|p6|q)", text):
            pair = words(f".allow_invalid_repeat\n{bundle}", target)
            assert pair[form["lane"] == "aux"] == word | 1 << 31, bundle

    texts = list(refused.values())
    for start in range(0, len(texts), 20):
        batch = texts[start:start + 20]
        errors = tile_as(f".{context}\n" + "\n".join(batch), target).stderr.decode()
        lines = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: error", errors)}
        assert lines == set(range(2, len(batch) + 2)), (batch, errors)


assert len(FORMS) == 368
CASES = list(statements())
for target in TARGETS:
    for context in ["worker", "supervisor"]:
        check(target, context, CASES)
