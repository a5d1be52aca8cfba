/* Web Dev Year 1 - console task - BOMBS */
var readline = require("readline");
var rl = readline.createInterface(process.stdin, process.stdout);

var LETTERS = "ABCDEFGHIJ";
var screen = [];
var bombs = [];
var score = 0;
var lastMove = "none yet";

function setup() {
    for (var i = 0; i < 100; i++) screen.push(" ");
    while (bombs.length < 10) {
        var n = Math.floor(Math.random() * 100);
        if (bombs.indexOf(n) == -1) bombs.push(n);
    }
}

function draw() {
    var side = ["SCORE: " + score, "LAST: " + lastMove, "",
        "R  reveal", "M  mark", "U  unmark", "X  exit"];
    console.clear();
    console.log("     A  B  C  D  E  F  G  H  I  J");
    console.log("   ╔" + "═".repeat(30) + "╗");
    for (var row = 0; row < 10; row++) {
        var text = (row < 9 ? " " : "") + (row + 1) + " ║";
        for (var col = 0; col < 10; col++) text += " " + screen[row * 10 + col] + " ";
        console.log(text + "║   " + (side[row] || ""));
    }
    console.log("   ╚" + "═".repeat(30) + "╝");
}

function countNear(row, col) {
    var count = 0;
    bombs.forEach(function (b) {
        if (Math.abs(Math.floor(b / 10) - row) < 2 && Math.abs(b % 10 - col) < 2) count++;
    });
    return count;
}

function won() {
    for (var i = 0; i < 100; i++) {
        if (screen[i] == " ") return false;
        if (screen[i] == "X" && !bombs.includes(i)) return false;
    }
    return true;
}

function endGame(words) {
    draw();
    console.log(words);
    console.log("FINAL SCORE: " + score);
    console.log("<press any key>");
    rl.close();
    if (process.stdin.isTTY) process.stdin.setRawMode(true);
    process.stdin.resume();
    process.stdin.once("data", function () { process.exit(0); });
}

function doMove(option, ref) {
    var parts = /^([A-J])([1-9]|10)$/.exec(ref);
    if (parts == null) return turn("BAD REFERENCE!");
    var col = LETTERS.indexOf(parts[1]);
    var row = Number(parts[2]) - 1;
    var i = row * 10 + col;

    if (option == "R" && (screen[i] == " " || screen[i] == "X")) {
        lastMove = "revealed " + ref;
        if (bombs.includes(i)) {
            screen[i] = "@";
            return endGame("GAME OVER");
        }
        screen[i] = String(countNear(row, col));
        score += 10;
    } else if (option == "M" && screen[i] == " ") {
        screen[i] = "X";
        lastMove = "marked " + ref;
    } else if (option == "U" && screen[i] == "X") {
        screen[i] = " ";
        lastMove = "unmarked " + ref;
    } else {
        return turn("CAN'T DO THAT THERE!");
    }
    if (won()) endGame("GAME OVER\nWELL DONE");
    else turn("");
}

function turn(warning) {
    draw();
    console.log(warning);
    rl.question("OPTION>> ", function (answer) {
        var option = answer.trim().toUpperCase();
        if (option == "R" || option == "M" || option == "U") {
            rl.question("GRID REF>> ", function (ref) {
                doMove(option, ref.trim().toUpperCase());
            });
        } else if (option == "X") {
            rl.question("SURE? Y/N>> ", function (reply) {
                if (/^y(es)?$/i.test(reply.trim())) rl.close();
                else turn("");
            });
        } else {
            turn("BAD OPTION!");
        }
    });
}

setup();
turn("");
