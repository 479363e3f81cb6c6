# Reads rows of ROUND NAME FIGURE VALUE. Prints each name's geometric means, and for each "FIGURE A B" in the
# comma-separated variable `wanted` the ratio of A to B, with a paired 95% t interval over the rounds' logarithms.

# Student's 97.5th percentile. From five degrees of freedom, the series is within 0.3%.
function t(freedom, few) {
  split("12.706 4.303 3.182 2.776", few)
  return freedom <= 4 ? few[freedom] : 1.96 + 2.372 / freedom + 2.823 / freedom ^ 2 + 2.556 / freedom ^ 3
}

function ratio(figure, a, b, round, gap, sum, squares, mean, half) {
  for (round = 1; round <= rounds; round++) {
    gap[round] = value[round, a, figure] - value[round, b, figure]
    sum += gap[round]
  }
  mean = sum / rounds
  printf "%-10s %-24s %6.3f", figure, a " / " b, exp(mean)
  if (rounds > 1) {
    for (round = 1; round <= rounds; round++) squares += (gap[round] - mean) ^ 2
    half = t(rounds - 1) * sqrt(squares / (rounds - 1) / rounds)
    printf " (%.3f..%.3f)", exp(mean - half), exp(mean + half)
  }
  print ""
}

{
  if (!seen["name", $2]++) names[++name_count] = $2
  if (!seen["figure", $3]++) figures[++figure_count] = $3
  value[$1, $2, $3] = log($4)
  total[$2, $3] += log($4)
  rounds = $1
}

END {
  printf "\n%-12s", ""
  for (f = 1; f <= figure_count; f++) printf " %10s", figures[f]
  for (n = 1; n <= name_count; n++) {
    printf "\n%-12s", names[n]
    for (f = 1; f <= figure_count; f++) printf " %10.2f", exp(total[names[n], figures[f]] / rounds)
  }
  print "\n"
  count = split(wanted, asked, ",")
  for (i = 1; i <= count; i++) {
    split(asked[i], words, " ")
    ratio(words[1], words[2], words[3])
  }
}
