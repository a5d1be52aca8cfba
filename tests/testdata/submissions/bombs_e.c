/* Bombs as written on Windows: tabs, cls, fflush(stdin), and a pause after every move. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifndef FAULT
#define FAULT 0
#endif

int main()
{
    char board[100], mines[100] = {0}, choice, letter;
    int i, k, row, count, right;
    system("color 1F");
    system("title Bombs");
    srand((unsigned)time(0));
    for (i = 0; i < 100; i++) board[i] = ' ';
    for (i = 0; i < (FAULT == 1 ? 9 : 10); i++) {
        k = rand() % 100;
        if (mines[k]) i--;
        mines[k] = 1;
    }
    for (;;) {
        system("cls");
        for (i = 0; i < 10; i++) printf("\t%c", 'a' + i);
        for (i = 0; i < 100; i++) {
            if (i % 10 == 0) printf("\n\n%d)", i / 10 + 1);
            printf("\t[%c]", board[i]);
        }
        printf("\n\nMENU\n  R - Reveal\n  M - Mark\n  U - Unmark\n  X - Exit\n\n>> ");
        scanf("%c", &choice);
        fflush(stdin);
        if (choice == 'X' || choice == 'x') {
            printf("Do you want to quit?\n>> ");
            scanf("%c", &choice);
            fflush(stdin);
            if (choice == 'Y' || choice == 'y') break;
            continue;
        }
        printf("Grid reference\n>> ");
        row = 0;
        scanf("%c%d", &letter, &row);
        fflush(stdin);
        if (letter >= 'a') letter -= 32;
        k = (row - 1) * 10 + letter - 'A';
        if (letter < 'A' || letter > 'J' || row < 1 || row > 10) printf("That is out of range.\n");
        else switch (choice) {
        case 'M': case 'm':
            if (board[k] == ' ') board[k] = 'X';
            printf("Marked.\n");
            break;
        case 'U': case 'u':
            if (board[k] == 'X') board[k] = ' ';
            printf("Unmarked.\n");
            break;
        case 'R': case 'r':
            if (mines[k]) {
                printf("Oh no, a bomb!\n");
                system("pause");
                system("cls");
                printf("Game Over\n");
                system("pause");
                return 0;
            }
            for (count = i = 0; i < 100; i++)
                if (abs(i / 10 - k / 10) < 2 && abs(i % 10 - k % 10) < 2) count += mines[i];
            board[k] = '0' + count;
            printf("Well done, that one is safe: it touches %d.\n", count);
            break;
        default:
            printf("That was not an option.\n");
        }
        for (right = i = 0; i < 100; i++) right += mines[i] ? board[i] == 'X' : board[i] >= '0' && board[i] <= '8';
        system("pause");
        if (right == 100) {
            printf("Game Over\nWell Done\n");
            system("pause");
            break;
        }
    }
    return 0;
}
