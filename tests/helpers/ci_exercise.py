"""A small exercise with every kind of outcome, for the tests of CI and of the plugin."""

from support import write_exercise

SOLUTION = """
    def double(x):
        secret_of_the_teacher = x + x
        return secret_of_the_teacher

    def half(x):
        return x // 2
"""
SPEC = """
    out_of: 20
    tasks:
      - id: double
        checks:
          - id: examples
            points: 1.5
            examples: |
              >>> double(2)
              4
              >>> double(5)
              10
          - id: any
            needs: [examples]
            cases: 20
            given: {x: "st.integers(0, 99)"}
            call: double(x)
          - id: negative
            hidden: true
            examples: |
              >>> double(-4321)
              -8642
      - id: half
        checks:
          - id: examples
            points: 1.5
            examples: |
              >>> half(8)
              4
              >>> half(3)
              1
          - id: style
            points: 0
            forbid: [int]
"""
HALF = "\ndef half(x):\n    return int(x / 2)\n"  # right, and gets advice
RIGHT = "def double(x):\n    return 2 * x\n" + HALF
PUBLIC_ONLY = "def double(x):\n    return abs(2 * x)\n" + HALF
WRONG = "def double(x):\n    y = 0\n    return x / y\n" + HALF
# Whatever it prints or raises is shown to the student.
NOISY = (
    "def double(x):\n"
    "    text = 'a\\n::error::forged\\r  ::add-mask::x ##[error]y \\x1b[2J \\uffff ``` <b>50%0A'\n"
    "    print(text)\n"
    "    raise ValueError(text)\n" + HALF
)


def write_doubling(folder):
    return write_exercise(folder / "doubling", SOLUTION, SPEC)
