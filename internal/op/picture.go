package op

import (
	"encoding/base64"
	"encoding/json"
	"slices"
)

// Picture is embedded in a reply that comes with an image. [Catalogue.Call]
// moves the image to [Reply.PNG], so that it costs a model no tokens as text.
type Picture struct {
	PNG []byte `json:"png_base64,omitempty"`
}

type pictured interface{ takePNG() []byte }

func (p *Picture) takePNG() (png []byte) {
	png, p.PNG = p.PNG, nil
	return png
}

// WithPicture returns the reply's JSON with its image, if any, as png_base64.
func (r Reply) WithPicture() json.RawMessage {
	if r.PNG == nil {
		return r.JSON
	}
	open := slices.Concat(r.JSON[:len(r.JSON)-1], []byte(`,"png_base64":"`))
	return append(base64.StdEncoding.AppendEncode(open, r.PNG), `"}`...)
}
