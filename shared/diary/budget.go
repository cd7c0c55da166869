package diary

import (
	"slices"
	"strings"
)

// Budget says where the time of a day or a week went, in minutes. Wear is the
// sum of Dark, Covered, Unlabelled and the activities.
type Budget struct {
	// Date is the day, or the Monday of the week.
	Date       Date     `json:"date"`
	Days       int      `json:"days"`
	Wear       float64  `json:"wear"`
	Dark       float64  `json:"dark"`
	Covered    float64  `json:"covered"`
	Unlabelled float64  `json:"unlabelled"`
	Activities []Amount `json:"activities"`
}

// Amount is the minutes of one activity, as people labelled and as models proposed.
type Amount struct {
	Activity string  `json:"activity"`
	Labelled float64 `json:"labelled"`
	Proposed float64 `json:"proposed"`
}

// DayBudget adds up the events of a day. Activities are in order of name.
func DayBudget(date Date, events []Event) Budget {
	budget := Budget{Date: date, Days: 1, Activities: []Amount{}}
	for _, event := range events {
		switch {
		case event.Visibility == Gap:
			continue
		case event.Visibility == Dark:
			budget.Dark += event.Minutes()
		case event.Visibility == Covered:
			budget.Covered += event.Minutes()
		case event.Activity == "":
			budget.Unlabelled += event.Minutes()
		case event.Proposed:
			budget.add(Amount{Activity: event.Activity, Proposed: event.Minutes()})
		default:
			budget.add(Amount{Activity: event.Activity, Labelled: event.Minutes()})
		}
		budget.Wear += event.Minutes()
	}
	return budget
}

// WeekBudgets adds up days, which are in order, by weeks from Monday to Sunday.
func WeekBudgets(days []Budget) []Budget {
	weeks := []Budget{}
	for _, day := range days {
		if monday := day.Date.Monday(); len(weeks) == 0 || weeks[len(weeks)-1].Date != monday {
			weeks = append(weeks, Budget{Date: monday, Activities: []Amount{}})
		}
		weeks[len(weeks)-1].addShare(day, 1)
	}
	return weeks
}

// MeanBudget returns the mean of some days, whose number it has as Days.
func MeanBudget(days []Budget) Budget {
	mean := Budget{Activities: []Amount{}}
	for _, day := range days {
		mean.addShare(day, 1/float64(len(days)))
	}
	return mean
}

// IsValid reports whether a day has some minutes of wear. It allows for rounding in their sum.
func (b Budget) IsValid(leastWear float64) bool { return b.Wear+1e-6 >= leastWear }

// addShare adds a share of a day's minutes, and counts the day.
func (b *Budget) addShare(day Budget, share float64) {
	b.Days += day.Days
	b.Wear += share * day.Wear
	b.Dark += share * day.Dark
	b.Covered += share * day.Covered
	b.Unlabelled += share * day.Unlabelled
	for _, amount := range day.Activities {
		b.add(Amount{amount.Activity, share * amount.Labelled, share * amount.Proposed})
	}
}

func (b *Budget) add(amount Amount) {
	i, found := slices.BinarySearchFunc(b.Activities, amount.Activity, func(a Amount, name string) int {
		return strings.Compare(a.Activity, name)
	})
	if !found {
		b.Activities = slices.Insert(b.Activities, i, Amount{Activity: amount.Activity})
	}
	b.Activities[i].Labelled += amount.Labelled
	b.Activities[i].Proposed += amount.Proposed
}
