- before: "0.66"
  after: "-0.33999999999999997"
  why: A negative index counts from the end, and 34% from the end is 66% from the start.
