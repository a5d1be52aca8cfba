// Node reads this before a program.
const fs = require('fs');
const path = require('path');

// A program that looks for a file beside its source gets this run's own copy.
const exists = fs.existsSync;
for (const name of ['readFileSync', 'readFile', 'createReadStream', 'existsSync']) {
  const real = fs[name];
  fs[name] = (file, ...rest) => {
    const isBeside = typeof file === 'string' && path.dirname(file) === path.dirname(process.argv[1]);
    return real(isBeside && exists(path.basename(file)) ? path.basename(file) : file, ...rest);
  };
}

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
  const { createHash } = require('crypto');
  let draws = 0;
  Math.random = () => createHash('sha256').update(`${process.env.BOMBS_CHECK_CLOCK} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
}

require('module').syncBuiltinESMExports();
