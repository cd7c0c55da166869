package studio

import (
	"egolens/shared/room"
)

type roomState struct {
	relayStatus
	Code    room.Code `json:"code"`
	Locked  bool      `json:"locked"`
	Expired bool      `json:"expired"`
	Size    int       `json:"size"`
	// Rate is 0 once the backbone is not the one that was measured.
	Rate   float64      `json:"rate"`
	Sent   string       `json:"sent"`
	Pupils []pupilState `json:"pupils"`
}

type pupilState struct {
	ID       room.GuestID `json:"id"`
	Name     string       `json:"name"`
	Status   string       `json:"status"`
	Takes    int          `json:"takes"`
	Stranded int          `json:"stranded"`
	Owed     int          `json:"owed"`
	Score    *float64     `json:"score"`
	HasModel bool         `json:"hasModel"`
}

func (d *desk) roomState() *roomState {
	r := d.room
	if r == nil {
		return nil
	}
	st := &roomState{relayStatus: r.status, Code: r.Key.Code(), Locked: r.Locked, Expired: r.expired, Size: r.Size, Pupils: []pupilState{}}
	backbone := d.Recipe.Spec.Backbone
	if r.Backbone == backbone {
		st.Rate = min(r.Speed/float64(max(r.Size, 1)), d.rate())
	}
	switch {
	case r.Sent.Backbone != backbone:
		st.Sent = "none"
	case r.Sent.Revision == d.Revision:
		st.Sent = "current"
	default:
		st.Sent = "older"
	}
	takes, kept := map[string]int{}, takeIDs(d.Teaching)
	for _, take := range d.Takes {
		takes[take.Performer]++
	}
	for _, p := range r.Pupils {
		row := pupilState{
			ID: p.ID, Name: p.Name, Status: p.status(), Takes: takes[p.Name], Owed: p.seen.owed,
			Score: d.scoreOf(p), HasModel: st.Sent != "none" && p.seen.model == r.Sent.ID,
		}
		for _, id := range p.Stranded {
			if kept[id] {
				row.Stranded++
			}
		}
		st.Pupils = append(st.Pupils, row)
	}
	return st
}

func (p *pupil) status() string {
	switch {
	case p.Left:
		return "left"
	case p.seen.here:
		return "here"
	}
	return "away"
}
