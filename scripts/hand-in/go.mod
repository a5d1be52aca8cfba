module bombs

go 1.22

require (
	github.com/chzyer/readline v1.5.1
	golang.org/x/term v0.29.0
)

require golang.org/x/sys v0.30.0 // indirect
