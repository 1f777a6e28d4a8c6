- before: nearest[place - 1][0] > pair[0]
  after: nearest[place - 1][0] >= pair[0]
  why: It only changes the order of equal distances, which the statement leaves free.
- before: "21"
  after: "22"
  why: The twenty predictions asked for are printed as before. Printing more costs nothing.
- before: "11"
  after: "12"
  why: The ten predictions asked for are printed as before. Printing more costs nothing.
