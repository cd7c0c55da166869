package library

import (
	"context"
	"slices"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxOverview is the most days in an overview.
const MaxOverview = 31

// Overview is some days, each as a row along the wall clock.
type Overview struct {
	// Rows has the days with footage, in order.
	Rows []Row `json:"rows"`
	// Stale says that Results would renew some days' proposals.
	Stale bool `json:"stale"`
}

// Row is a day along the wall clock.
type Row struct {
	Date diary.Date `json:"date"`
	// Zones are those of the day's recordings, in time order.
	Zones []string `json:"zones"`
	// ClockChange is the milliseconds by which the clocks went forward that day, by law or by travel.
	ClockChange int64        `json:"clockChange"`
	Bands       []RowBand    `json:"bands"`
	Budget      diary.Budget `json:"budget"`
	Summary     string       `json:"summary"`
	// Stills has a picture for each hour on the clock that has a clear one. It is empty without access to pictures.
	Stills []Still `json:"stills"`
}

// RowBand is a band with a moment to show for it, or 0.
type RowBand struct {
	diary.Band
	Moment int64 `json:"moment"`
}

// Still is a moment that stands for an hour on the clock.
type Still struct {
	Hour   int64 `json:"hour"`
	Time   int64 `json:"time"`
	Moment int64 `json:"moment"`
}

// Overview returns a week or a month. It does not wait for proposals to be renewed.
func (u User) Overview(ctx context.Context, period Period) (Overview, error) {
	if period.From == "" || period.To == "" || period.From.Add(MaxOverview) <= period.To {
		return Overview{}, fault.Invalid.Errorf("an overview needs a first and a last date, and shows at most %d days; choose a week or a month", MaxOverview)
	}
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Overview, error) {
		overview := Overview{Rows: []Row{}}
		days, err := u.days(tx, period)
		if err != nil || len(days) == 0 {
			return overview, err
		}
		for _, day := range days {
			row, err := day.row(tx)
			if err != nil {
				return Overview{}, err
			}
			if len(row.Bands) > 0 {
				overview.Rows = append(overview.Rows, row)
			}
		}
		overview.Stale, err = learner.Stale(tx, proposedFor(days))
		return overview, err
	})
}

func (g grant) row(tx store.Tx) (Row, error) {
	events, err := g.events(tx)
	if err != nil || len(events) == 0 {
		return Row{}, err
	}
	zones := map[int64]*time.Location{}
	for _, r := range g.Recordings {
		zones[r.ID] = r.Location()
	}
	bands := diary.OnClock(g.Date, events, func(recording int64) *time.Location { return zones[recording] })

	row := Row{Date: g.Date, Budget: diary.DayBudget(g.Date, events)}
	row.Summary = row.Budget.Summary()
	for _, band := range bands {
		moment, err := g.cover(tx, band.Event)
		if err != nil {
			return Row{}, err
		}
		row.Bands, row.Zones = append(row.Bands, RowBand{band, moment}), append(row.Zones, zones[band.Recording].String())
	}
	row.Zones = slices.Compact(row.Zones)
	first, last := zones[bands[0].Recording], zones[bands[len(bands)-1].Recording]
	row.ClockChange = 24*diary.Hour - (g.Date.In(last).End - g.Date.In(first).Start)
	row.Stills, err = g.stills(tx, bands)
	return row, err
}

// stills picks, for each hour, the middle of its longest clear band.
func (g grant) stills(tx store.Tx, bands []diary.Band) ([]Still, error) {
	var longest [24]diary.Event
	for _, band := range bands {
		toTime := band.Start - band.Clock.Start
		for hour := max(0, band.Clock.Start/diary.Hour); hour < 24 && hour*diary.Hour < band.Clock.End; hour++ {
			part := band.Event
			part.Span = band.Intersect(diary.Span{Start: hour*diary.Hour + toTime, End: (hour+1)*diary.Hour + toTime})
			if band.Visibility == diary.Clear && part.Len() > longest[hour].Len() {
				longest[hour] = part
			}
		}
	}
	stills := []Still{}
	for hour, part := range longest {
		if part.Empty() {
			continue
		}
		moment, err := g.cover(tx, part)
		if err != nil {
			return nil, err
		}
		if moment != 0 {
			stills = append(stills, Still{int64(hour), part.Start + part.Len()/2, moment})
		}
	}
	return stills, nil
}
