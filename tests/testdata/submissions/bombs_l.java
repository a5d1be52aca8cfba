import java.util.Random;
import java.util.Scanner;

/** Bombs game. Introduction to Java, assessment 1. */
public class Bombs {
    static Scanner keyboard = new Scanner(System.in);
    static boolean[][] bomb = new boolean[10][10];
    static char[][] display = new char[10][10];

    public static void main(String[] args) {
        System.out.println("******************************");
        System.out.println("*      WELCOME TO BOMBS      *");
        System.out.println("******************************");
        while (true) {
            System.out.println("1. Start game");
            System.out.println("2. Instructions");
            System.out.println("3. Quit");
            System.out.print("Please enter your choice: ");
            String choice = keyboard.nextLine().trim();
            if (choice.equals("1")) {
                setUp();
                play();
                return;
            } else if (choice.equals("2")) {
                System.out.println("Ten bombs are hidden. Mark them all and reveal every other square.");
                System.out.println("A number tells you how many bombs touch that square.\n");
            } else if (choice.equals("3")) {
                return;
            } else {
                System.out.println("Please enter 1, 2 or 3.\n");
            }
        }
    }

    static void setUp() {
        for (char[] row : display) {
            java.util.Arrays.fill(row, ' ');
        }
        Random rand = new Random();
        int placed = 0;
        while (placed < 10) {
            int r = rand.nextInt(10);
            int c = rand.nextInt(10);
            if (!bomb[r][c]) {
                bomb[r][c] = true;
                placed++;
            }
        }
    }

    static void play() {
        while (!isWon()) {
            printGrid();
            System.out.println("R - Reveal a square\nM - Mark a square\nU - Unmark a square\nX - Exit");
            System.out.print("Please select an option: ");
            String option = keyboard.nextLine().trim().toUpperCase();
            if (option.equals("X")) {
                System.out.print("Are you sure you want to exit? (Yes/No): ");
                String answer = keyboard.nextLine().trim();
                if (answer.equalsIgnoreCase("yes") || answer.equalsIgnoreCase("y")) {
                    System.out.println("Thank you for playing.");
                    return;
                }
                continue;
            }
            if (!option.matches("[RMU]")) {
                System.out.println("ERROR: Invalid option.");
                continue;
            }
            System.out.print("Please enter a grid reference: ");
            String ref = keyboard.nextLine().trim().toUpperCase();
            if (!ref.matches("[A-J]([1-9]|10)")) {
                System.out.println("ERROR: Invalid grid reference.");
                continue;
            }
            int c = ref.charAt(0) - 'A';
            int r = Integer.parseInt(ref.substring(1)) - 1;

            if (option.equals("R")) {
                if (bomb[r][c]) {
                    System.out.println("You have hit a bomb.");
                    finish("GAME OVER");
                    return;
                }
                display[r][c] = (char) ('0' + countAround(r, c));
            } else if (option.equals("M") && display[r][c] == ' ') {
                display[r][c] = 'X';
            } else if (option.equals("U") && display[r][c] == 'X') {
                display[r][c] = ' ';
            } else {
                System.out.println("ERROR: You cannot do that to " + ref + ".");
            }
        }
        printGrid();
        finish("GAME OVER\nWELL DONE");
    }

    static void finish(String text) {
        System.out.println(text);
        System.out.println("Press ENTER to finish.");
        keyboard.nextLine();
    }

    static int countAround(int row, int col) {
        int count = 0;
        for (int r = row - 1; r <= row + 1; r++) {
            for (int c = col - 1; c <= col + 1; c++) {
                if (r >= 0 && r < 10 && c >= 0 && c < 10 && bomb[r][c]) {
                    count++;
                }
            }
        }
        return count;
    }

    static boolean isWon() {
        for (int r = 0; r < 10; r++) {
            for (int c = 0; c < 10; c++) {
                if (display[r][c] == ' ' || (display[r][c] == 'X' && !bomb[r][c])) {
                    return false;
                }
            }
        }
        return true;
    }

    static void printGrid() {
        String line = "   " + "+---".repeat(10) + "+";
        System.out.println("\n     A   B   C   D   E   F   G   H   I   J");
        System.out.println(line);
        for (int r = 0; r < 10; r++) {
            System.out.printf("%2d |", r + 1);
            for (int c = 0; c < 10; c++) {
                System.out.print(" " + display[r][c] + " |");
            }
            System.out.println("\n" + line);
        }
    }
}
