/* Stands in for the iostream.h, iomanip.h and fstream.h of Turbo C++, which had no namespace. */
#include <fstream>
#include <iomanip>
#include <iostream>
using std::cerr; using std::cin; using std::cout; using std::endl; using std::flush; using std::ws;
using std::fstream; using std::ifstream; using std::ios; using std::istream; using std::ofstream; using std::ostream;
using std::setfill; using std::setiosflags; using std::setprecision; using std::setw;
