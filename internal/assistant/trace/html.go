package trace

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	table "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// HTML draws the answer. Only the tags written here can appear, whatever the text
// holds. A traced figure links to the address that describe gives, and any other is marked.
func (a Answer) HTML(describe func(Figure) (address, title string)) template.HTML {
	d := drawing{Answer: a, source: []byte(a.Text), describe: describe}
	d.children(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(d.source)))
	return template.HTML(d.out.String())
}

type drawing struct {
	Answer
	source   []byte
	describe func(Figure) (address, title string)
	out      strings.Builder
	inLink   bool
}

// children joins text that the parser cut in pieces, so that a figure stays one link.
func (d *drawing) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		words, isText := node.(*ast.Text)
		if !isText {
			d.node(node)
			continue
		}
		start := words.Segment.Start
		for next, joins := node.NextSibling().(*ast.Text); joins && next.Segment.Start == words.Segment.Stop; next, joins = node.NextSibling().(*ast.Text) {
			node, words = next, next
		}
		if d.text(start, words.Segment.Stop); words.SoftLineBreak() || words.HardLineBreak() {
			d.out.WriteString("<br>")
		}
	}
}

func (d *drawing) within(tag string, node ast.Node) {
	d.out.WriteString("<" + tag + ">")
	d.children(node)
	name, _, _ := strings.Cut(tag, " ")
	d.out.WriteString("</" + name + ">")
}

var plainTags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindHeading: "h3", ast.KindBlockquote: "blockquote", ast.KindListItem: "li", ast.KindCodeSpan: "code",
	ast.KindThematicBreak: "p", table.KindTable: "table", table.KindTableHeader: "tr", table.KindTableRow: "tr",
}

func (d *drawing) node(node ast.Node) {
	switch n := node.(type) {
	case *ast.Image, *ast.RawHTML, *ast.AutoLink, *ast.HTMLBlock:
	case *ast.Emphasis:
		d.within([]string{"em", "strong"}[n.Level-1], n)
	case *ast.List:
		if n.IsOrdered() {
			d.within(fmt.Sprintf(`ol start="%d"`, n.Start), n)
		} else {
			d.within("ul", n)
		}
	case *table.TableCell:
		if n.Parent().Kind() == table.KindTableHeader {
			d.within("th", n)
		} else {
			d.within("td", n)
		}
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		d.out.WriteString("<pre>")
		for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
			d.text(line.Start, line.Stop)
		}
		d.out.WriteString("</pre>")
	case *ast.Link:
		d.link(n)
	default:
		if tag, known := plainTags[n.Kind()]; known {
			d.within(tag, n)
		} else {
			d.children(n)
		}
	}
}

// link tests the address itself, since a stored answer may come from an imported file.
func (d *drawing) link(n *ast.Link) {
	address := string(n.Destination)
	isPaper := slices.Contains(d.Links, address) && (strings.HasPrefix(address, "https://doi.org/") || strings.HasPrefix(address, "https://pubmed.ncbi.nlm.nih.gov/"))
	if !isPaper && !citationPattern().localPage.MatchString(address) {
		d.children(n)
		return
	}
	d.inLink = true
	d.within(`a href="`+html.EscapeString(address)+`" rel="noreferrer"`, n)
	d.inLink = false
}

func (d *drawing) text(start, stop int) {
	for _, figure := range d.Figures {
		from, to := max(figure.Start, start), min(figure.End, stop)
		if from >= to || (figure.Source != "" && d.inLink) {
			continue
		}
		address, title := d.describe(figure)
		d.out.WriteString(d.escaped(start, from))
		if figure.Source == "" {
			fmt.Fprintf(&d.out, `<mark class="unverified" title="%s">%s</mark>`, html.EscapeString(title), d.escaped(from, to))
		} else {
			fmt.Fprintf(&d.out, `<a class="traced" href="%s" title="%s">%s</a>`, html.EscapeString(address), html.EscapeString(title), d.escaped(from, to))
		}
		start = to
	}
	d.out.WriteString(d.escaped(start, stop))
}

// escaped leaves numeric entities as they were typed, so that none can spell a digit that was not checked.
func (d *drawing) escaped(start, stop int) string {
	return html.EscapeString(string(util.ResolveEntityNames(util.UnescapePunctuations(d.source[start:stop]))))
}
