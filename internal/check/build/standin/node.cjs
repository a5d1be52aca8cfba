// Node reads this before a program. One that looks for a file beside its source gets this run's own copy.
const fs = require('fs');
const path = require('path');

const exists = fs.existsSync;
for (const name of ['readFileSync', 'readFile', 'createReadStream', 'existsSync']) {
  const real = fs[name];
  fs[name] = (file, ...rest) => {
    const isBeside = typeof file === 'string' && path.dirname(file) === path.dirname(process.argv[1]);
    return real(isBeside && exists(path.basename(file)) ? path.basename(file) : file, ...rest);
  };
}
