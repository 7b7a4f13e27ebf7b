package web

import (
	"bytes"
	"embed"
	"html/template"
	"maps"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
)

//go:embed pages
var pages embed.FS

const policy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"

// frame is what every page's template is given.
type frame struct {
	told
	Title, CSRF, PublicURL, Path string
	Athlete                      domain.Athlete
	Language                     domain.Language
	Member, ReadOnly             bool
	// Linked is set on the pages of pacer mcp.
	Linked bool
	Menu   menu
	Page   any
}

// Show sends pages/NAME.html within the frame. The file defines "page", and
// may define "head" for its own styles and scripts and "actions" for what
// stands beside the title.
func (v *Visit) Show(name, title string, page any) error {
	if v.cookie == "" {
		// A form needs a cookie to be tied to, even before signing in.
		v.setCookie(account.NewSecret(), 0)
	}
	v.allowTiles()
	menu, err := v.menu()
	if err != nil {
		return err
	}
	return v.ShowPart(name, "frame.html", frame{
		told: v.told, Title: title, CSRF: formToken(v.cookie), PublicURL: v.site.PublicURL, Path: v.R.URL.Path,
		Athlete: v.Athlete, Language: v.Words().Language, Member: v.IsMember(), ReadOnly: v.readOnly(), Linked: v.site.Links != nil, Menu: menu, Page: page,
	})
}

// ShowPart sends one template of a page alone, for a script to put in place.
func (v *Visit) ShowPart(name, part string, data any) error {
	body, err := v.Render(name, part, data)
	if err != nil {
		return err
	}
	v.sent = true
	v.W.Header().Set("Content-Type", "text/html; charset=utf-8")
	// Only pages of charts are this large. Those that show a secret stay unpacked, so that their size tells nothing.
	const worthPacking = 64 << 10
	if len(body) > worthPacking && v.told.Secret == "" && sendsPacked(v.W, v.R) {
		body = pack(body)
	}
	v.W.WriteHeader(v.status)
	_, err = v.W.Write(body)
	return err
}

// Render executes one template of a page. All of them see frame.html, figure.html and parts/.
func (v *Visit) Render(name, part string, data any) ([]byte, error) {
	functions := v.wordFunctions()
	maps.Copy(functions, v.formFunctions())
	parsed, err := template.New("frame.html").Funcs(functions).ParseFS(pages, "pages/f*.html", "pages/parts/*.html", "pages/"+name+".html")
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = parsed.ExecuteTemplate(&body, part, data)
	return body.Bytes(), err
}
