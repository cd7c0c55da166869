package diary

import "strings"

// Rename gives an activity another name. With a name that is in use, it merges the two.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Apply returns what becomes of a name. The activities beneath From move with
// it, unless To is one of them: merging "food" into "food;eating" leaves
// "food;eating" and "food;cooking" as they are.
func (r Rename) Apply(name string) string {
	if name == r.From || beneath(name, r.From) && !beneath(r.To, r.From) {
		return r.To + name[len(r.From):]
	}
	return name
}

// beneath reports whether a name lies one or more levels under an activity.
func beneath(name, activity string) bool {
	rest, found := strings.CutPrefix(name, activity)
	return found && strings.HasPrefix(rest, Levels)
}
