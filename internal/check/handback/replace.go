package handback

// This file reads the ids that --replace is given.

import (
	"fmt"
	"slices"
	"strings"

	"bombs/internal/lists"
	"bombs/internal/words"
)

const everybody = "all"

// In a Moodle group assignment, a group and a student can have the same number. A letter before it says which is meant.
const groupPrefix, studentPrefix = "g", "s"

// namedBy returns the members that a list of ids names.
func (p *plan) namedBy(s *sheet, ids string) (map[*member]bool, error) {
	named := map[*member]bool{}
	if ids == everybody {
		return named, nil
	}
	for _, id := range strings.FieldsFunc(ids, func(c rune) bool { return c == ',' || c == ' ' }) {
		members, err := p.membersWithID(s, id)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			named[m] = true
		}
	}
	return named, nil
}

func (p *plan) membersWithID(s *sheet, id string) ([]*member, error) {
	members := lists.Filter(p.members, func(m *member) bool { return m.work != nil && m.work.id == id })
	if p.isByGroup {
		group := lists.Filter(p.members, func(m *member) bool { return m.group != "" && m.work.id != "" && isID(id, groupPrefix, m.work.id) })
		student := lists.Filter(p.members, func(m *member) bool { return isID(id, studentPrefix, m.id) })
		if len(group) > 0 && len(student) > 0 {
			return nil, fmt.Errorf("%s is the number of the group %s, and also of the student %s; "+
				"give --replace %s%[1]s for the group, or %[5]s%[1]s for the student",
				id, words.Quote(group[0].group), words.Quote(student[0].name), groupPrefix, studentPrefix)
		}
		members = slices.Concat(group, lists.Filter(student, func(m *member) bool { return m.work != nil }))
	}
	if len(members) == 0 && s.byID[id] == nil {
		return nil, fmt.Errorf("%s has nobody with the id %s; give --replace the ids that handback lists, or the word all by itself",
			s.path, words.Quote(id))
	}
	return members, nil
}

func isID(typed, prefix, number string) bool {
	return strings.TrimPrefix(strings.ToLower(typed), prefix) == number
}
