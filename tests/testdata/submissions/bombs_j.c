// Bombs.c, for Visual Studio

#include <windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>
#include <conio.h>
#include <time.h>

#define GRID_SIZE 10
#define NUM_BOMBS 10

HANDLE hConsole;
BOOL hasBomb[GRID_SIZE][GRID_SIZE];
char board[GRID_SIZE][GRID_SIZE];

void ClearScreen(void)
{
    CONSOLE_SCREEN_BUFFER_INFO info;
    COORD home = { 0, 0 };
    DWORD written, cells;

    GetConsoleScreenBufferInfo(hConsole, &info);
    cells = info.dwSize.X * info.dwSize.Y;
    FillConsoleOutputCharacterA(hConsole, ' ', cells, home, &written);
    FillConsoleOutputAttribute(hConsole, info.wAttributes, cells, home, &written);
    SetConsoleCursorPosition(hConsole, home);
}

void PrintColor(const char* text, WORD color)
{
    SetConsoleTextAttribute(hConsole, color | FOREGROUND_INTENSITY);
    printf("%s", text);
    SetConsoleTextAttribute(hConsole, FOREGROUND_RED | FOREGROUND_GREEN | FOREGROUND_BLUE);
}

// Reads one word and throws away the rest of the line
void ReadWord(const char* prompt, char* word, unsigned size)
{
    int ch;
    printf("%s", prompt);
    if (scanf_s("%15s", word, size) != 1)
        exit(1);
    while ((ch = getchar()) != '\n' && ch != EOF);
}

void DrawBoard(int moves)
{
    ClearScreen();
    PrintColor(" BOMBS", FOREGROUND_GREEN | FOREGROUND_BLUE);
    printf("                           Moves: %d\n\n", moves);
    printf("      A   B   C   D   E   F   G   H   I   J\n");
    printf("    =========================================\n");
    for (int r = 0; r < GRID_SIZE; r++)
    {
        printf(" %2d |", r + 1);
        for (int c = 0; c < GRID_SIZE; c++)
        {
            char cell[4] = " ? ";
            cell[1] = board[r][c];
            PrintColor(cell, board[r][c] == 'X' ? FOREGROUND_RED : FOREGROUND_GREEN);
            printf("|");
        }
        printf("\n");
    }
    printf("    =========================================\n\n");
}

int CountNeighbors(int row, int col)
{
    int total = 0;
    for (int r = max(row - 1, 0); r <= min(row + 1, GRID_SIZE - 1); r++)
        for (int c = max(col - 1, 0); c <= min(col + 1, GRID_SIZE - 1); c++)
            if (hasBomb[r][c])
                total++;
    return total;
}

BOOL PlayerWon(void)
{
    for (int r = 0; r < GRID_SIZE; r++)
        for (int c = 0; c < GRID_SIZE; c++)
            if (board[r][c] == ' ' || (board[r][c] == 'X' && !hasBomb[r][c]))
                return FALSE;
    return TRUE;
}

int main(void)
{
    char input[16];
    int moves = 0;

    hConsole = GetStdHandle(STD_OUTPUT_HANDLE);
    SetConsoleTitleA("Bombs");
    srand((unsigned)time(NULL));
    memset(board, ' ', sizeof(board));

    for (int placed = 0; placed < NUM_BOMBS; )
    {
        int r = rand() % GRID_SIZE, c = rand() % GRID_SIZE;
        if (!hasBomb[r][c])
        {
            hasBomb[r][c] = TRUE;
            placed++;
        }
    }

    while (!PlayerWon())
    {
        DrawBoard(moves);
        ReadWord("Select an option [R=Reveal, M=Mark, U=Unmark, X=Exit]: ", input, (unsigned)sizeof(input));
        int option = toupper(input[0]);
        if (strlen(input) != 1 || strchr("RMUX", option) == NULL)
        {
            PrintColor("ERROR: Option not recognized.\n", FOREGROUND_RED);
            Sleep(1000);
            continue;
        }
        if (option == 'X')
        {
            ReadWord("Are you sure you want to quit? [Y/N]: ", input, (unsigned)sizeof(input));
            if (toupper(input[0]) == 'Y')
                return 0;
            continue;
        }

        ReadWord("Grid reference (ex. E10): ", input, (unsigned)sizeof(input));
        char* end;
        int col = toupper(input[0]) - 'A';
        int row = (int)strtol(input + 1, &end, 10) - 1;
        if (!isdigit(input[1]) || *end != '\0' || col < 0 || col >= GRID_SIZE || row < 0 || row >= GRID_SIZE)
        {
            PrintColor("ERROR: That is not on the board.\n", FOREGROUND_RED);
            Sleep(1000);
            continue;
        }

        moves++;
        if (option == 'R' && hasBomb[row][col])
        {
            Beep(220, 400);
            PrintColor("\nKABOOM! GAME OVER\n", FOREGROUND_RED);
            printf("Press any key to close.");
            (void)_getch();
            return 0;
        }
        if (option == 'R')
            board[row][col] = (char)('0' + CountNeighbors(row, col));
        else if (option == 'M' && board[row][col] == ' ')
            board[row][col] = 'X';
        else if (option == 'U' && board[row][col] == 'X')
            board[row][col] = ' ';
    }

    DrawBoard(moves);
    PrintColor("GAME OVER\nWELL DONE\n", FOREGROUND_GREEN);
    printf("Press any key to close.");
    (void)_getch();
    return 0;
}
