package project

import (
	"slices"

	"egolens/shared/model"
)

// Legend returns the legend for a model whose labels are the activities' names.
func (t Teaching) Legend(m *model.Model) (legend model.Legend) {
	for _, activity := range t.Activities {
		entry := model.LegendEntry{Activity: activity.Name, Colour: activity.Colour}
		if t.Recipe.UsesWords() && activity.Description != "" {
			entry.Descriptions = activity.Code().Descriptions
		}
		if slices.Contains(m.Activities, activity.Name) {
			legend = append(legend, entry)
		}
	}
	return legend
}

// FollowLegend adds a model's activities as its legend has them.
func (t *Teaching) FollowLegend(m *model.Model) error {
	for _, entry := range m.Legend {
		if _, known := t.Named(entry.Activity); known || !slices.Contains(m.Activities, entry.Activity) {
			continue
		}
		colour := t.freeColour(min(max(entry.Colour, 0), 2*MaxActivities))
		id, err := t.Ensure(entry.Activity)
		if err != nil {
			return err
		}
		activity, _ := t.Activity(id) // it has just been ensured
		activity.Colour = colour
		if !slices.Equal(entry.Descriptions, activity.Code().Descriptions) {
			activity.Description = fitting(entry.Descriptions)
		}
	}
	return nil
}

// fitting returns a description of as many of some lines as fit in one.
func fitting(lines []string) (description string) {
	for _, line := range lines {
		if longer, err := CleanDescription(description + "\n" + line); err == nil {
			description = longer
		}
	}
	return description
}
