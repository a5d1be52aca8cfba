package game

// This file keeps the moves of a game in a few bytes each, so that a script of a million moves can
// still be undone and saved.

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
	"time"

	"bombs/internal/board"
)

// A move is a run of varints: a head, then one for each square or corner. The lowest bit tells a
// head from a square, so the log can be walked backwards too.
//
//	head:   milliseconds since the last move, auto, 1
//	square: index, action (2 bits), block, 0
const (
	isHead     = 1 << 0
	isAuto     = 1 << 1
	isBlock    = 1 << 1
	timeShift  = 2
	actionBits = 2
	actionMask = 1<<actionBits - 1
	indexShift = timeShift + actionBits
	continues  = 0x80 // set on every byte of a varint but the last
)

// A Log is the moves that stand, in order.
type Log struct {
	size    board.Size
	data    []byte
	count   int
	elapsed time.Duration
}

// A Bookmark is a point between two moves. The zero value is the start.
type Bookmark struct {
	offset  int
	elapsed time.Duration
}

// NewLog makes an empty log for a board of the given size.
func NewLog(size board.Size) *Log { return &Log{size: size} }

// Len is the number of moves.
func (l *Log) Len() int { return l.count }

// Elapsed is the time of the last move.
func (l *Log) Elapsed() time.Duration { return l.elapsed }

// End is the place after the last move.
func (l *Log) End() Bookmark { return Bookmark{len(l.data), l.elapsed} }

// PassesThrough reports whether the log starts with all the moves of another, made at the same times.
func (l *Log) PassesThrough(earlier *Log) bool {
	rest, found := bytes.CutPrefix(l.data, earlier.data)
	return found && (len(rest) == 0 || rest[0]&isHead != 0)
}

// Clone makes a copy that later moves do not change.
func (l *Log) Clone() *Log {
	twin := *l
	twin.data = slices.Clone(l.data)
	return &twin
}

// push adds a move. Its time is kept to the millisecond, and never goes back.
func (l *Log) push(move board.Move) {
	gap := max(move.At-l.elapsed, 0) / time.Millisecond
	head := uint64(gap)<<timeShift | isHead
	if move.Auto {
		head |= isAuto
	}
	l.data = binary.AppendUvarint(l.data, head)
	for _, step := range move.Steps {
		tag := uint64(step.Action) << timeShift
		if step.Area.Block {
			l.pushSquare(step.Area.From, tag|isBlock)
		}
		l.pushSquare(step.Area.To, tag)
	}
	l.count++
	l.elapsed += gap * time.Millisecond
}

func (l *Log) pushSquare(s board.Square, tag uint64) {
	l.data = binary.AppendUvarint(l.data, uint64(l.size.Index(s))<<indexShift|tag)
}

// Pop removes the last move, of which there must be one.
func (l *Log) Pop() {
	start := len(l.data) - 1
	for start > 0 && (l.data[start-1]&continues != 0 || l.data[start]&isHead == 0) {
		start--
	}
	head, _ := binary.Uvarint(l.data[start:])
	l.data = l.data[:start]
	l.count--
	l.elapsed -= time.Duration(head>>timeShift) * time.Millisecond
}

// From yields each move after start, with the place that follows it. The steps are valid only
// until the next move is yielded.
func (l *Log) From(start Bookmark) iter.Seq2[board.Move, Bookmark] {
	return func(yield func(board.Move, Bookmark) bool) {
		at := start
		next := func() uint64 {
			value, n := binary.Uvarint(l.data[at.offset:])
			at.offset += n
			return value
		}
		var move board.Move
		for at.offset < len(l.data) {
			head := next()
			at.elapsed += time.Duration(head>>timeShift) * time.Millisecond
			move = board.Move{At: at.elapsed, Auto: head&isAuto != 0, Steps: move.Steps[:0]}
			for at.offset < len(l.data) && l.data[at.offset]&isHead == 0 {
				value := next()
				area := board.Single(l.size.Square(int(value >> indexShift)))
				if value&isBlock != 0 {
					area = board.Span(area.From, l.size.Square(int(next()>>indexShift)))
				}
				move.Steps = append(move.Steps, board.Step{Action: board.Action(value >> timeShift & actionMask), Area: area})
			}
			if !yield(move, at) {
				return
			}
		}
	}
}
