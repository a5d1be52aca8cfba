/* BOMBS.C, for Turbo C */
#include<stdio.h>
#include<conio.h>
#include<stdlib.h>
#include<string.h>
#include<ctype.h>
#include<time.h>
#include<dos.h>

int bomb[12][12];   /* extra row and column on all sides for easy counting */
char show[12][12];
int row,col;

void setup()
{
 int i,j,n=0;
 for(i=1;i<=10;i++)
  for(j=1;j<=10;j++)
   show[i][j]=' ';
 randomize();
 while(n<10)
 {
  i=random(10)+1;
  j=random(10)+1;
  if(bomb[i][j]==0)
  {
   bomb[i][j]=1;
   n++;
  }
 }
}

void rule(int y,int left,int mid,int right)
{
 int j;
 gotoxy(5,y);
 putch(left);
 for(j=1;j<=10;j++)
  cprintf("%c%c%c%c",196,196,196,j<10?mid:right);
}

void draw()
{
 int i,j;
 clrscr();
 textcolor(CYAN);
 rule(2,218,194,191);
 for(i=1;i<=10;i++)
 {
  for(j=0;j<=10;j++)
  {
   gotoxy(5+j*4,1+i*2);
   putch(179);
  }
  if(i<10) rule(2+i*2,195,197,180);
 }
 rule(22,192,193,217);
 for(i=1;i<=10;i++)
 {
  textcolor(YELLOW);
  gotoxy(3+i*4,1); putch('A'+i-1);
  gotoxy(2,1+i*2); cprintf("%2d",i);
  for(j=1;j<=10;j++)
  {
   textcolor(show[i][j]=='X'?LIGHTRED:WHITE);
   gotoxy(3+j*4,1+i*2);
   putch(show[i][j]);
  }
 }
 textcolor(LIGHTGRAY);
 gotoxy(55,3);  cprintf("*** BOMBS ***");
 gotoxy(55,6);  cprintf("R - Reveal");
 gotoxy(55,7);  cprintf("M - Mark");
 gotoxy(55,8);  cprintf("U - Unmark");
 gotoxy(55,9);  cprintf("X - Exit");
}

void error(char *s)
{
 gotoxy(50,12);
 cprintf("%s",s);
 sound(400); delay(200); nosound();
 delay(600);
}

int getref()
{
 char s[80];
 int i;
 gotoxy(2,24);
 printf("Enter the grid reference : ");
 gets(s);
 if(strlen(s)<2||strlen(s)>3) return 0;
 for(i=1;s[i]!='\0';i++)
  if(!isdigit(s[i])) return 0;
 col=toupper(s[0])-64;
 row=atoi(s+1);
 return col>=1&&col<=10&&row>=1&&row<=10;
}

int won()
{
 int i,j;
 for(i=1;i<=10;i++)
  for(j=1;j<=10;j++)
   if(show[i][j]==' '||(show[i][j]=='X'&&!bomb[i][j]))
    return 0;
 return 1;
}

void finish(int win)
{
 draw();
 textcolor(LIGHTRED+BLINK);
 gotoxy(55,14); cprintf("GAME OVER");
 if(win)
 {
  textcolor(LIGHTGREEN);
  gotoxy(55,15); cprintf("WELL DONE");
 }
 textcolor(LIGHTGRAY);
 gotoxy(2,24); cprintf("Press any key.....");
 getch();
 exit(0);
}

void main()
{
 char ch;
 int i,j,n;
 setup();
 while(!won())
 {
  draw();
  gotoxy(2,23);
  printf("Enter your option : ");
  ch=getche();
  ch=toupper(ch);
  if(ch=='X')
  {
   gotoxy(2,24);
   printf("Are you sure (Y/N) ? ");
   ch=getche();
   if(ch=='y'||ch=='Y') exit(0);
  }
  else if(ch!='R'&&ch!='M'&&ch!='U')
   error("Wrong option !!");
  else if(!getref())
   error("Wrong reference !!");
  else if(ch=='R')
  {
   if(bomb[row][col]) finish(0);
   n=0;
   for(i=row-1;i<=row+1;i++)
    for(j=col-1;j<=col+1;j++)
     n=n+bomb[i][j];
   show[row][col]=n+48;
  }
  else if(ch=='M'&&show[row][col]==' ')
   show[row][col]='X';
  else if(ch=='U'&&show[row][col]=='X')
   show[row][col]=' ';
 }
 finish(1);
}
