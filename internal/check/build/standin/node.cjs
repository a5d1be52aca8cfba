// Node reads this before a program.

// readline would edit each line key by key, which takes the marker several times as long as a whole line does.
if (process.env.BOMBS_CHECK_LINES) {
  for (const readline of [require('readline'), require('readline/promises')]) {
    const create = readline.createInterface;
    readline.createInterface = (input, output) => {
      const options = input.input ? input : { input, output };
      return create({ ...options, terminal: false });
    };
  }
}

// The stand-in clock settles the random numbers, as it does for C.
if (process.env.BOMBS_CHECK_CLOCK) {
  let state = BigInt(process.env.BOMBS_CHECK_CLOCK) ** 3n;
  Math.random = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n); // Knuth's generator
    return Number(state >> 11n) / 2 ** 53;
  };
}

require('module').syncBuiltinESMExports();
