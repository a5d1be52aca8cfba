/* Bombs, with ncurses */
#include <ncurses.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DIM 10

static int bombs[DIM][DIM];
static char seen[DIM][DIM];
static WINDOW *field, *dialog;

static void shuffle_bombs(void)
{
	int order[DIM * DIM];

	for (int i = 0; i < DIM * DIM; i++)
		order[i] = i;
	for (int i = 0; i < 10; i++) {
		int j = i + rand() % (DIM * DIM - i);
		int pick = order[j];

		order[j] = order[i];
		bombs[pick / DIM][pick % DIM] = 1;
	}
}

/* Draws everything and returns how many squares are still not right. */
static int redraw(const char *status)
{
	int todo = 0, opened = 0;

	box(field, 0, 0);
	for (int y = 0; y < DIM; y++) {
		mvaddch(2, 8 + y * 3, ('A' + y) | A_BOLD);
		mvprintw(4 + y, 3, "%2d", y + 1);
		for (int x = 0; x < DIM; x++) {
			char ch = seen[y][x];

			mvwaddch(field, 1 + y, 2 + x * 3,
				 ch | A_UNDERLINE | COLOR_PAIR(ch == 'X' ? 1 : 2));
			if (isdigit(ch))
				opened++;
			else if (ch == ' ' || !bombs[y][x])
				todo++;
		}
	}
	attron(A_REVERSE);
	mvprintw(0, 0, "%-60s", " Bombs v1.0");
	attroff(A_REVERSE);
	mvaddstr(4, 43, "R  reveal");
	mvaddstr(5, 43, "M  mark");
	mvaddstr(6, 43, "U  unmark");
	mvaddstr(7, 43, "X  exit");
	mvprintw(10, 43, "Opened: %d/90", opened);
	refresh();
	touchwin(field);
	wrefresh(field);

	werase(dialog);
	box(dialog, 0, 0);
	mvwaddstr(dialog, 3, 2, status);
	return todo;
}

static int count_near(int y, int x)
{
	int sum = 0;

	for (int k = 0; k < 9; k++) {
		int ny = y + k / 3 - 1, nx = x + k % 3 - 1;

		if (ny >= 0 && ny < DIM && nx >= 0 && nx < DIM)
			sum += bombs[ny][nx];
	}
	return sum;
}

static bool read_square(int *y, int *x)
{
	char buf[16] = "", *end;

	mvwaddstr(dialog, 2, 2, "Coordinates: ");
	echo();
	wgetnstr(dialog, buf, sizeof(buf) - 1);
	noecho();
	if (!isdigit(buf[1]))
		return false;
	*x = toupper(buf[0]) - 'A';
	*y = strtol(buf + 1, &end, 10) - 1;
	return !*end && *x >= 0 && *x < DIM && *y >= 0 && *y < DIM;
}

static void the_end(const char *text)
{
	redraw("Any key closes the program.");
	wattron(dialog, A_BOLD);
	mvwaddstr(dialog, 1, 2, text);
	wgetch(dialog);
}

int main(void)
{
	const char *status = "";
	int key, y, x;

	srand(time(NULL));
	shuffle_bombs();
	memset(seen, ' ', sizeof(seen));

	initscr();
	cbreak();
	noecho();
	start_color();
	init_pair(1, COLOR_RED, COLOR_BLACK);
	init_pair(2, COLOR_CYAN, COLOR_BLACK);
	field = newwin(DIM + 2, DIM * 3 + 2, 3, 6);
	dialog = newwin(5, 60, 16, 0);

	for (;;) {
		if (redraw(status) == 0) {
			the_end("GAME OVER. WELL DONE!");
			break;
		}
		status = "";
		mvwaddstr(dialog, 1, 2, "Command: ");
		key = toupper(wgetch(dialog) & 0xff);
		if (key != 'R' && key != 'M' && key != 'U' && key != 'X') {
			beep();
			status = "No such command.";
			continue;
		}
		waddch(dialog, key);

		if (key == 'X') {
			mvwaddstr(dialog, 2, 2, "Abandon this game, are you sure? (y/n) ");
			key = wgetch(dialog);
			if (key == 'y' || key == 'Y')
				break;
		} else if (!read_square(&y, &x)) {
			status = "Incorrect coordinates.";
		} else if (key == 'R' && bombs[y][x]) {
			flash();
			the_end("It was a bomb. GAME OVER.");
			break;
		} else if (key == 'R') {
			seen[y][x] = '0' + count_near(y, x);
		} else if (!isdigit(seen[y][x])) {
			seen[y][x] = key == 'M' ? 'X' : ' ';
		}
	}

	endwin();
	return 0;
}
