// Bombs, for Turbo C++ 3.0

#include<iostream.h>
#include<iomanip.h>
#include<conio.h>
#include<stdio.h>
#include<stdlib.h>
#include<string.h>
#include<ctype.h>
#include<time.h>

struct box
{	int bomb;
	char face;
} g[10][10];

void welcome();
void hide();
void display();
int position(int &r,int &c);
int around(int r,int c);
int complete();
void message(const char *m);

void main()
{	char opt[80],ans[80];
	int r,c;
	welcome();
	hide();
	do
	{	display();
		cout<<"\n\t(R)eveal   (M)ark   (U)nmark   e(X)it";
		cout<<"\n\tENTER YOUR CHOICE :: "<<flush;
		gets(opt);
		if(strlen(opt)!=1)
			opt[0]='?';
		switch(toupper(opt[0]))
		{	case 'R':
				if(!position(r,c)) break;
				if(g[r][c].bomb)
				{	cout<<"\n\t\tOOPS!! YOU STEPPED ON A BOMB";
					cout<<"\n\t\t~~~~~~~~ GAME OVER ~~~~~~~~"<<endl;
					getch();
					exit(0);
				}
				g[r][c].face='0'+around(r,c);
				break;
			case 'M':
				if(!position(r,c)) break;
				if(isdigit(g[r][c].face))
					message("THAT BOX IS ALREADY OPEN");
				else
					g[r][c].face='X';
				break;
			case 'U':
				if(!position(r,c)) break;
				if(g[r][c].face=='X')
					g[r][c].face=' ';
				else
					message("THAT BOX IS NOT MARKED");
				break;
			case 'X':
				cout<<"\tDO YOU REALLY WANT TO EXIT (y/n) :: "<<flush;
				gets(ans);
				if(ans[0]=='y'||ans[0]=='Y')
					exit(0);
				break;
			default:
				message("WRONG CHOICE ENTERED");
		}
	}while(!complete());
	display();
	cout<<"\n\t\t~~~~~~~~ GAME OVER ~~~~~~~~";
	cout<<"\n\t\t~~~~~~~~ WELL DONE ~~~~~~~~"<<endl;
	getch();
}

void welcome()
{	clrscr();
	cout<<"\n\n\n\n\n\t\t****************************************";
	cout<<"\n\t\t*           WELCOME TO BOMBS           *";
	cout<<"\n\t\t*          A game of ten bombs         *";
	cout<<"\n\t\t****************************************";
	cout<<"\n\n\t\t      PRESS ANY KEY TO CONTINUE"<<flush;
	getch();
}

void hide()
{	randomize();
	for(int i=0;i<100;i++)
	{	g[i/10][i%10].bomb=0;
		g[i/10][i%10].face=' ';
	}
	for(i=0;i<10;i++)
	{	int p;
		do
			p=random(100);
		while(g[p/10][p%10].bomb);
		g[p/10][p%10].bomb=1;
	}
}

void display()
{	clrscr();
	cout<<"\n\t\t      B O M B S\n\n\t    ";
	for(char ch='A';ch<='J';ch++)
		cout<<" "<<ch<<" ";
	cout<<endl;
	for(int i=0;i<10;i++)
	{	cout<<"\t "<<setw(2)<<i+1<<" ";
		for(int j=0;j<10;j++)
			cout<<"["<<g[i][j].face<<"]";
		cout<<endl;
	}
}

int position(int &r,int &c)
{	char s[80];
	cout<<"\tENTER GRID REFERENCE :: "<<flush;
	gets(s);
	r=-1;
	c=toupper(s[0])-'A';
	if(strlen(s)==2&&s[1]>='1'&&s[1]<='9')
		r=s[1]-'1';
	else if(strlen(s)==3&&s[1]=='1'&&s[2]=='0')
		r=9;
	if(r<0||c<0||c>9)
	{	message("NO SUCH BOX");
		return 0;
	}
	return 1;
}

int around(int r,int c)
{	int n=0;
	for(int i=r-1;i<=r+1;i++)
		for(int j=c-1;j<=c+1;j++)
			if(i>=0&&i<10&&j>=0&&j<10)
				n+=g[i][j].bomb;
	return n;
}

int complete()
{	for(int i=0;i<10;i++)
		for(int j=0;j<10;j++)
		{	if(g[i][j].face==' ') return 0;
			if(g[i][j].face=='X'&&g[i][j].bomb==0) return 0;
		}
	return 1;
}

void message(const char *m)
{	cout<<"\n\t"<<m<<"!!! PRESS ANY KEY"<<flush;
	getch();
}
