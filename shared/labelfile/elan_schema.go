package labelfile

import "encoding/xml"

// The parts of an ELAN file that are read or written, in the order of its schema.
type (
	eafDocument struct {
		XMLName xml.Name   `xml:"ANNOTATION_DOCUMENT"`
		Attrs   []xml.Attr `xml:",any,attr"`
		Header  struct {
			Attrs      []xml.Attr    `xml:",any,attr"`
			Media      []eafMedia    `xml:"MEDIA_DESCRIPTOR"`
			Properties []eafProperty `xml:"PROPERTY"`
		} `xml:"HEADER"`
		Order struct {
			Slots []eafSlot `xml:"TIME_SLOT"`
		} `xml:"TIME_ORDER"`
		Tiers []eafTier `xml:"TIER"`
		Type  struct {
			Attrs []xml.Attr `xml:",any,attr"`
		} `xml:"LINGUISTIC_TYPE"`
	}
	eafMedia struct {
		URL      string  `xml:"MEDIA_URL,attr"`
		Type     string  `xml:"MIME_TYPE,attr"`
		Relative string  `xml:"RELATIVE_MEDIA_URL,attr"`
		Origin   float64 `xml:"TIME_ORIGIN,attr,omitempty"`
	}
	eafProperty struct {
		Name  string `xml:"NAME,attr"`
		Value string `xml:",chardata"`
	}
	eafSlot struct {
		ID string `xml:"TIME_SLOT_ID,attr"`
		// Milliseconds is nil in a slot that is not aligned.
		Milliseconds *int64 `xml:"TIME_VALUE,attr"`
	}
	eafTier struct {
		Type        string     `xml:"LINGUISTIC_TYPE_REF,attr"`
		Participant string     `xml:"PARTICIPANT,attr"`
		Name        string     `xml:"TIER_ID,attr"`
		Parent      string     `xml:"PARENT_REF,attr,omitempty"`
		Entries     []eafEntry `xml:"ANNOTATION"`
	}
	eafEntry struct {
		Aligned   *eafAnnotation `xml:"ALIGNABLE_ANNOTATION"`
		Referring *eafAnnotation `xml:"REF_ANNOTATION"`
	}
	eafAnnotation struct {
		ID       string `xml:"ANNOTATION_ID,attr"`
		From     string `xml:"TIME_SLOT_REF1,attr"`
		To       string `xml:"TIME_SLOT_REF2,attr"`
		Parent   string `xml:"ANNOTATION_REF,attr,omitempty"`
		Previous string `xml:"PREVIOUS_ANNOTATION,attr,omitempty"`
		Value    string `xml:"ANNOTATION_VALUE"`
	}
)
