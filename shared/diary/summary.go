package diary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// mostNamed is how many activities a summary names.
	mostNamed = 3
	// worthTelling is the least share of the time that a summary mentions as unlabelled or dark.
	worthTelling = 0.02
)

// Summary tells in a sentence or two where the time went. It names the longest
// activities, and says how much time no person has confirmed. The names stand
// in a list, where a noun reads as well as "driving" or "in a meeting".
func (b Budget) Summary() string {
	isIdle := func(a Amount) bool { return a.Activity == NoActivity }
	var idle float64
	if i := slices.IndexFunc(b.Activities, isIdle); i >= 0 {
		idle, b.Activities = b.Activities[i].total(), slices.DeleteFunc(slices.Clone(b.Activities), isIdle)
	}
	switch {
	case b.Wear == 0:
		return ""
	case len(b.Activities) == 0 && idle > 0:
		return fmt.Sprintf("In %s of footage, no activity is known.", spell(b.Wear))
	case len(b.Activities) == 0 && b.Unlabelled == 0:
		return fmt.Sprintf("The camera was dark or covered for all of its %s.", spell(b.Wear))
	case len(b.Activities) == 0:
		return fmt.Sprintf("In %s of footage, nothing is labelled yet.", spell(b.Wear))
	}
	longest := slices.SortedStableFunc(slices.Values(b.Activities), func(x, y Amount) int { return cmp.Compare(y.total(), x.total()) })
	longest = longest[:min(mostNamed, len(longest))]

	summary := b.naming(longest)
	switch proposed, rest := b.proposed(longest), b.rest(idle); {
	case proposed != "" && rest != "":
		return fmt.Sprintf("%s %s; %s.", summary, proposed, rest)
	case proposed != "":
		return fmt.Sprintf("%s %s.", summary, proposed)
	case rest != "":
		return fmt.Sprintf("%s Of the rest, %s.", summary, rest)
	}
	return summary
}

// naming is a sentence that gives some activities with their times.
func (b Budget) naming(named []Amount) string {
	subject := "the main activities were"
	if len(named) == 1 {
		subject = "the one known activity was"
	}
	if sum := sumOf(named); sum.Proposed > sum.Labelled {
		subject += " probably"
	}
	var parts []string
	for _, amount := range named {
		parts = append(parts, fmt.Sprintf("%s (%s)", b.shortName(amount.Activity), spell(amount.total())))
	}
	return fmt.Sprintf("In %s of footage, %s %s.", spell(b.Wear), subject, list(parts))
}

// proposed is a clause on how much is only proposed, and which named activities rest on that alone. It may be empty.
func (b Budget) proposed(named []Amount) string {
	sum := sumOf(b.Activities)
	switch {
	case sum.Proposed == 0:
		return ""
	case sum.Labelled == 0:
		return "All of this is only proposed"
	}
	var unconfirmed []string
	for _, amount := range named {
		if amount.Labelled == 0 {
			unconfirmed = append(unconfirmed, "“"+b.shortName(amount.Activity)+"”")
		}
	}
	clause := fmt.Sprintf("In all, %s is only proposed", spell(sum.Proposed))
	if len(unconfirmed) > 0 {
		clause += ", including all of " + list(unconfirmed)
	}
	return clause
}

// rest is a clause on the time that has no activity. It may be empty. idle is the minutes of NoActivity.
func (b Budget) rest(idle float64) string {
	var parts []string
	if idle >= worthTelling*b.Wear {
		parts = append(parts, spell(idle)+" has no activity")
	}
	if b.Unlabelled >= worthTelling*b.Wear {
		parts = append(parts, spell(b.Unlabelled)+" is unlabelled")
	}
	if unseen := b.Dark + b.Covered; unseen >= worthTelling*b.Wear {
		parts = append(parts, spell(unseen)+" was dark or covered")
	}
	return list(parts)
}

func sumOf(amounts []Amount) (sum Amount) {
	for _, amount := range amounts {
		sum.Labelled += amount.Labelled
		sum.Proposed += amount.Proposed
	}
	return sum
}

func (a Amount) total() float64 { return a.Labelled + a.Proposed }

// shortName is an activity's last level, or all of its levels if another activity ends the same.
func (b Budget) shortName(activity string) string {
	leaf := func(name string) string { return name[strings.LastIndex(name, Levels)+1:] }
	if slices.ContainsFunc(b.Activities, func(a Amount) bool { return a.Activity != activity && leaf(a.Activity) == leaf(activity) }) {
		return strings.ReplaceAll(activity, Levels, " › ")
	}
	return leaf(activity)
}

// list joins words as in "a, b and c".
func list(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// spell writes some minutes as the pages do, such as "2.5 s", "12 min" or "1 h 5 min".
func spell(minutes float64) string {
	seconds, whole := 60*minutes, int(math.Round(minutes))
	switch {
	case seconds < 10:
		return strconv.FormatFloat(math.Round(10*seconds)/10, 'f', -1, 64) + " s"
	case seconds < 90:
		return fmt.Sprintf("%.0f s", math.Round(seconds))
	case whole < 60:
		return fmt.Sprintf("%d min", whole)
	case whole%60 == 0:
		return fmt.Sprintf("%d h", whole/60)
	}
	return fmt.Sprintf("%d h %d min", whole/60, whole%60)
}
