package trace

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/evidence"
)

// Library is what may be cited: the evidence library, and the papers that a search returned.
type Library struct {
	// Records say which papers were retracted. Those resolve to nothing.
	Records evidence.Records
	found   []evidence.Paper
}

func (l *Library) addPapers(reply json.RawMessage) {
	type paper struct{ ID, Cite, DOI, PMID string }
	var search struct {
		Papers     []paper
		Unreviewed []struct{ Paper paper }
	}
	if json.Unmarshal(reply, &search) != nil {
		return
	}
	for _, claim := range search.Unreviewed {
		search.Papers = append(search.Papers, claim.Paper)
	}
	for _, p := range search.Papers {
		l.found = append(l.found, evidence.Paper{ID: p.ID, Authors: p.Cite, DOI: p.DOI, PMID: p.PMID})
	}
}

func (l *Library) paper(is func(evidence.Paper) bool) (evidence.Paper, bool) {
	for _, paper := range slices.Concat(evidence.Papers(), l.found) {
		if is(paper) && !l.Records.Retracts(paper) {
			return paper, true
		}
	}
	return evidence.Paper{}, false
}

// byID resolves a card to its first paper, and a paper by any of its ids. A card
// of convention has its title in place of a paper, since none proves it.
func (l *Library) byID(id string) (evidence.Paper, bool) {
	if card, known := evidence.CardByID(cmp.Or(evidence.CardFor(id), id)); known {
		papers, stands := l.Records.Support(card)
		if card.Basis == evidence.Convention || len(papers) == 0 {
			return evidence.Paper{Authors: card.Title}, stands
		}
		return papers[0], stands
	}
	return l.paper(func(p evidence.Paper) bool { return p.Is(id) })
}

func (l *Library) byAuthor(name, year string) (evidence.Paper, bool) {
	return l.paper(func(p evidence.Paper) bool {
		return slices.Contains(strings.Fields(locale.Fold(strings.ReplaceAll(p.Authors, ",", " "))), locale.Fold(name)) &&
			(strconv.Itoa(p.Year) == year || strings.HasSuffix(p.Authors, year))
	})
}

// Address returns where a paper can be read, or "".
func Address(doi, pmid string) string {
	switch {
	case doi != "":
		return "https://doi.org/" + strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20").Replace(doi)
	case pmid != "":
		return "https://pubmed.ncbi.nlm.nih.gov/" + pmid + "/"
	default:
		return ""
	}
}

type citationPatterns struct{ hidden, any, localPage, paperID, leftOver, monthName *regexp.Regexp }

var citationPattern = sync.OnceValue(func() citationPatterns {
	const (
		target = `(?:[^()\s]|\([^()\s]*\))`
		name   = `\p{Lu}[\pL'’-]+`
		others = `(?: \p{Lu}{1,3}\b)?(?: et al\.?| and colleagues| (?:&|and) ` + name + `)`
		year   = `(?:19|20)\d\d`
	)
	return citationPatterns{
		// Some local models think aloud before they answer.
		hidden: regexp.MustCompile(`(?is)<think>.*?(?:</think>|$)|<script.*?</script>|<style.*?</style>|<!--.*?-->|</?[a-z][a-z0-9]*(?:[\s/][^<>]*)?>|` +
			`!\[[^\]]*\]\(` + target + `*(?: [^)]*)?\)|[\x00-\x08\x0b-\x1f\x7f]`),
		any: regexp.MustCompile(`\[(?P<label>[^\]\n]*)\]\((?P<target>` + target + `*)(?: [^)]*)?\)|` +
			`\[(?i:card|paper|cite): ?(?P<id>[^\]\s]+)\]|` +
			`<?(?P<target>(?i:https?://|www\.|\b(?:doi:? ?)?10\.\d{4,}/|\bpmid:? ?)(?:[^()\s<>\]]|\([^()\s]*\))+)>?|` +
			`(?P<author>` + name + `)(?:` + others + `,? (?:\((?P<year>` + year + `)\)|(?P<year>` + year + `)\b)| \((?P<year>` + year + `)\))|` +
			`\((?P<author>` + name + `),? (?P<year>` + year + `)\)`),
		localPage: regexp.MustCompile(`^/[a-z][\w/-]*$`),
		paperID:   regexp.MustCompile(`(?i)^(?:https?://(?:dx\.)?doi\.org/|https?://pubmed\.ncbi\.nlm\.nih\.gov/|doi:? ?|pmid:? ?|card:)`),
		leftOver:  regexp.MustCompile(` ?[(\[](?:see |[ ,;])*\x00[\x00 ,;]*[)\]]| ?\x00`),
		monthName: regexp.MustCompile(`(?i)^(?:` + monthWords + `)$`),
	}
})

// clean takes out images and HTML, and turns each citation into a link to its paper or removes it.
func (s *Sources) clean(markdown string) (answer Answer) {
	p := citationPattern()
	text := p.hidden.ReplaceAllString(strings.ToValidUTF8(markdown, ""), "")
	var out strings.Builder
	last := 0
	for _, at := range p.any.FindAllStringSubmatchIndex(text, -1) {
		group := func(name string) string { return string(p.any.ExpandString(nil, "${"+name+"}", text, at)) }
		out.WriteString(text[last:at[0]] + s.resolve(text[at[0]:at[1]], group, &answer))
		last = at[1]
	}
	answer.Text = strings.TrimSpace(p.leftOver.ReplaceAllString(out.String()+text[last:], ""))
	return answer
}

// gone marks where something was removed, until the space and brackets around it are too.
const gone = "\x00"

// resolve returns what stands in place of one citation or link.
func (s *Sources) resolve(written string, group func(string) string, answer *Answer) string {
	p := citationPattern()
	label, target, author := group("label"), group("target"), group("author")
	var after string
	if !strings.HasPrefix(written, "[") { // the sentence's own full stop is no part of an address
		trimmed := strings.TrimRight(target, ".,;:!?*_")
		target, after = trimmed, target[len(trimmed):]
	}
	id := strings.NewReplacer("%28", "(", "%29", ")").Replace(strings.TrimSuffix(p.paperID.ReplaceAllString(target, ""), "/"))
	paper, resolves := s.byID(cmp.Or(group("id"), id))
	if author != "" {
		paper, resolves = s.byAuthor(author, group("year"))
	}
	switch {
	case resolves:
		cited := strings.NewReplacer("[", "", "]", "").Replace(cmp.Or(paper.Cited(), paper.DOI, paper.PMID))
		if address := Address(paper.DOI, paper.PMID); address != "" {
			cited, answer.Links = "["+cited+"]("+address+")", append(answer.Links, address)
		}
		if group("id") != "" || strings.HasPrefix(written, "(") {
			cited = "(" + cited + ")"
		}
		return cited + after
	case p.localPage.MatchString(target):
		return written
	case author != "" && !strings.Contains(written, " et al") && (p.monthName.MatchString(author) || s.mention(author)): // a date, or a race
		return written
	}
	answer.Removed++
	rest := s.clean(label)
	answer.Links = append(answer.Links, rest.Links...)
	return cmp.Or(rest.Text, gone) + after
}

func (s *Sources) mention(name string) bool {
	return slices.ContainsFunc(s.texts, func(text string) bool { return strings.Contains(text, name) })
}
