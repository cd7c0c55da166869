package library

import (
	"cmp"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Role is what a member does in a study.
type Role = store.Role

// The roles. An account has self towards its own footage and code book.
const (
	Lead        = store.Lead
	Coder       = store.Coder
	Wearer      = store.Wearer
	self   Role = "self"
)

// action is something that only some roles may do. Its text completes "you may not".
type action string

const (
	takePart       action = "see this study"
	changeCodeBook action = "change the code book"
	useModels      action = "use the models"
	importFootage  action = "import"
	setClocks      action = "set clocks"
	labelAnyDay    action = "label days that were not dealt to you"
	browse         action = "look through all the footage"
	deleteFootage  action = "delete footage"
	exportFootage  action = "export"
	shareDays      action = "share days"
	runStudy       action = "run the study"
	codeDays       action = "finish days"
	releaseFootage action = "release footage"
)

// permitted is the table of roles and actions. What each role sees of a day is in access.go.
var permitted = map[Role][]action{
	self:   {takePart, changeCodeBook, useModels, importFootage, setClocks, labelAnyDay, browse, deleteFootage, exportFootage, shareDays},
	Lead:   {takePart, changeCodeBook, useModels, importFootage, setClocks, labelAnyDay, browse, deleteFootage, exportFootage, runStudy},
	Coder:  {takePart, codeDays},
	Wearer: {takePart, browse, deleteFootage, exportFootage, releaseFootage},
}

// standing is the user's role towards an owner.
type standing struct {
	store.Owner
	role Role
	// obscured has the user see only blurred pictures.
	obscured bool
}

// standingWith returns the user's role towards an owner, which for 0 is the one that the user works
// within. It returns store.ErrNoRow if the user has none, as a guest and an administrator do not.
func (u User) standingWith(tx store.Tx, id int64) (standing, error) {
	owner, err := store.FindOwner(tx, cmp.Or(id, u.within, u.id))
	switch {
	case err != nil:
		return standing{}, err
	case owner.ID == u.id && owner.Kind == store.WearerOwner:
		return standing{owner, Wearer, u.obscured}, nil
	case owner.ID == u.id:
		return standing{owner, self, u.obscured}, nil
	}
	member, err := store.FindMember(tx, owner.Book(), u.id)
	if err != nil || member.Role == Wearer && owner.Kind == store.WearerOwner && owner.ID != member.Wearer {
		return standing{}, cmp.Or(err, store.ErrNoRow)
	}
	return standing{owner, member.Role, u.obscured || member.Obscured}, nil
}

// may returns the user's standing where they work, if that allows an action.
func (u User) may(tx store.Tx, a action) (standing, error) { return u.mayWith(tx, 0, a) }

// mayWith is may towards some owner.
func (u User) mayWith(tx store.Tx, owner int64, a action) (standing, error) {
	s, err := u.standingWith(tx, owner)
	switch {
	case err != nil || slices.Contains(permitted[s.role], a):
		return s, err
	case s.role == self:
		return standing{}, fault.NotFound.Errorf("that is done in a study; open one of yours")
	}
	return standing{}, fault.Forbidden.Errorf("as a %s of this study you may not %s", s.role, a)
}

// mayWithFootage is may for an action that needs an account or a wearer, and not a whole study.
func (u User) mayWithFootage(tx store.Tx, a action) (standing, error) {
	s, err := u.may(tx, a)
	if err == nil && s.Kind == store.StudyOwner {
		return standing{}, fault.Forbidden.Errorf("that is done for one wearer at a time; choose one")
	}
	return s, err
}

// sees reports whether a role that may browse sees a recording. One that is held is its wearer's alone.
func (s standing) sees(r store.Recording) bool { return !r.Held || s.role == Wearer }

// recordings returns those that the user sees within a span, if they may do something to them all.
func (u User) recordings(tx store.Tx, a action, span diary.Span) ([]store.Recording, error) {
	s, err := u.mayWithFootage(tx, a)
	if err != nil {
		return nil, err
	}
	return s.recordings(tx, span)
}

func (s standing) recordings(tx store.Tx, span diary.Span) ([]store.Recording, error) {
	all, err := store.Recordings(tx, s.ID, span)
	return slices.DeleteFunc(all, func(r store.Recording) bool { return !s.sees(r) }), err
}

// recording returns a recording, if the user may do something to it.
func (u User) recording(tx store.Tx, id int64, a action) (store.Recording, error) {
	r, err := store.FindRecording(tx, id)
	if err != nil {
		return r, err
	}
	s, err := u.mayWith(tx, r.Owner, a)
	if err != nil || !s.sees(r) {
		return store.Recording{}, cmp.Or(err, store.ErrNoRow)
	}
	return r, nil
}
