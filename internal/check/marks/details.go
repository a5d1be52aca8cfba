package marks

// This file saves the facts about a marking that handback needs, in a JSON file beside the sheet. They are not in the
// sheet because a spreadsheet rewrites dates and long numbers.

import (
	"encoding/json"
	"time"
)

// DetailsName is the name of the file of Details, in a folder of marks. Folders from early releases do not have it.
const DetailsName = "marking.json"

// Details are the facts of a marking that the teacher does not edit.
type Details struct {
	Downloaded time.Time          `json:"downloaded"` // when the download was last modified
	Earned     map[string]float64 `json:"earned"`     // each grade as a fraction from 0 to 1, before rounding, by the student's id
}

func (rs Results) details() string {
	details := Details{Downloaded: rs.Downloaded, Earned: map[string]float64{}}
	for _, r := range rs.All {
		if r.Grade != nil {
			details.Earned[r.ID] = r.Earned
		}
	}
	text, _ := json.MarshalIndent(details, "", "  ")
	return string(text) + "\n"
}
