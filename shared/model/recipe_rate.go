package model

import "cmp"

// VideoRate is the samples a second to take of moving pictures. A recipe for photos takes one.
func (r Recipe) VideoRate() float64 { return cmp.Or(r.Rate, 1) }
