// Tune fits the guesser's weights from seeded games, compares two guessers, and measures first reveals. It is
// not part of the program. Its results do not depend on the number of cores.
//
// # Fitting the weights
//
//	go run ./scripts/tune fit
//
// That takes about 20 minutes on two cores, and 10 GB of memory. It makes weights.json, which names the command.
//
//  1. A simpler guesser, linear, plays 240,000 Expert boards and 30,000 of each smaller kind. At each look-ahead it
//     also plays out three rival guesses on the same board. Those games mostly come together again, so their later
//     luck cancels out.
//  2. A second network, the judge, learns each position's chance of winning. It is used only to take the luck out of
//     each guess.
//  3. The weights are fitted, by least squares, to the differences between the rival guesses. fit.go gives the loss.
//
// The same command gives the same file on amd64. If you add a feature, add a 0 for it to linear.json, and fit the
// weights again.
//
// # Trying a change
//
//	go run ./scripts/tune compare --games 100000 standard standard,narrow=0
//
// That prints how many points of win rate the first guesser gains over the second, with a standard error. Three
// things take luck out of the comparison: both guessers play the same boards, a game is scored by its chance of
// winning once the exact search takes over, and the luck of each guess is subtracted. None of them adds a bias, and
// together they need some fifty times fewer games than two runs of autoplay. --plain counts only wins, as a check,
// and --help lists what can be changed. Seeds from 1,000,000,000 up are kept for published figures, so do not tune
// on them.
//
// Some ideas are not in the guesser because they win no measurable number of games: looking two reveals deep, trying
// more than 24 squares, solving closed pockets of the board early, and fitting a network only to the outcome of each
// guess, with no rivals.
package main
