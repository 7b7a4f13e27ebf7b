package evidence

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/locale"
)

const (
	// hintWeight is what a word counts that only hints at a category; one that names it counts 1.
	hintWeight = 0.4
	// mostWords of a question are read.
	mostWords = 200
	// longestPhrase of the vocabulary, in words.
	longestPhrase = 5
	// A shorter word than shortestSlip is never taken for a misspelling, nor one
	// shorter than shortestPart for the start or end of a compound.
	shortestSlip = 6
	shortestPart = 4
)

// Question is a runner's question as the library understands it.
type Question struct {
	// terms are its own telling words, and meant the cards' words for them.
	terms, meant []string
	// topics says how strongly it points to each category, up to 1.
	topics map[string]float64
}

// sense is one meaning of a phrase of the vocabulary.
type sense struct {
	category string
	weight   float64
	meant    []string
	// spelling is the phrase with its endings.
	spelling string
}

// vocabulary maps the stems of a phrase to its meanings.
var vocabulary = sync.OnceValue(func() map[string][]sense {
	senses := map[string][]sense{}
	var category string
	for _, line := range lines("vocabulary.txt") {
		meant, phrases, isEntry := strings.Cut(line, ":")
		if !isEntry {
			category = strings.Trim(line, "[] \r")
			continue
		}
		s := sense{category: category, weight: 1, meant: terms(meant)}
		if meant == "hints" {
			s.weight, s.meant = hintWeight, nil
		}
		for phrase := range strings.SplitSeq(phrases, ",") {
			key := strings.Join(stems(phrase), " ")
			s.spelling = strings.Join(split(phrase), " ")
			senses[key] = append(senses[key], s)
		}
	}
	return senses
})

// phraseWords are the words of all the vocabulary's phrases.
var phraseWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for phrase := range vocabulary() {
		for word := range strings.FieldsSeq(phrase) {
			words[word] = true
		}
	}
	return words
})

// singleWords are the vocabulary's phrases of one word, longest first.
var singleWords = sync.OnceValue(func() []string {
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(vocabulary())), func(phrase string) bool { return strings.Contains(phrase, " ") })
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	return words
})

// Ask reads a question. The longest phrase wins, so that "half marathon" says
// nothing of the marathon and "heel strike" nothing of heel pain.
func Ask(text string) Question {
	q := Question{topics: map[string]float64{}}
	spelt := split(text)
	spelt = spelt[:min(len(spelt), mostWords)]
	words := make([]string, len(spelt))
	for i, word := range spelt {
		words[i] = recognise(stem(word))
	}
	q.terms = distinct(slices.DeleteFunc(slices.Clone(words), isFiller))
	for start := 0; start < len(words); {
		end := min(len(words), start+longestPhrase)
		for end > start+1 && sensesOf(words[start:end], spelt[start:end]) == nil {
			end--
		}
		for _, s := range sensesOf(words[start:end], spelt[start:end]) {
			q.topics[s.category] = min(1, q.topics[s.category]+s.weight)
			q.meant = append(q.meant, s.meant...)
		}
		start = end
	}
	q.meant = slices.DeleteFunc(distinct(q.meant), func(word string) bool { return slices.Contains(q.terms, word) })
	return q
}

// sensesOf returns the meanings of a phrase. Those spelt exactly so win, since
// stems collide: "footing" is no foot, and "and" is not the Andes.
func sensesOf(words, spelt []string) []sense {
	senses := vocabulary()[strings.Join(words, " ")]
	spelling := strings.Join(spelt, " ")
	switch exact := slices.DeleteFunc(slices.Clone(senses), func(s sense) bool { return s.spelling != spelling }); {
	case len(exact) > 0:
		return exact
	case len(words) == 1 && isFiller(words[0]):
		return nil
	case senses == nil && len(words) > 1:
		return vocabulary()[withTypicalNumbers(words)]
	}
	return senses
}

// withTypicalNumbers writes a child's age, an older runner's age and an
// altitude each as the one number that the vocabulary has for it.
func withTypicalNumbers(words []string) string {
	kinds := []struct{ least, most, typical int }{{5, 17, 12}, {45, 99, 60}, {1500, 15000, 6000}}
	words = slices.Clone(words)
	for i, word := range words {
		for _, kind := range kinds {
			if number, err := strconv.Atoi(word); err == nil && number >= kind.least && number <= kind.most {
				words[i] = strconv.Itoa(kind.typical)
			}
		}
	}
	return strings.Join(words, " ")
}

// recognise turns an unknown word into the known one that it misspells, or
// that starts or ends it, as "Knie" starts "Knieschmerzen".
func recognise(word string) string {
	if len(word) < shortestSlip || isFiller(word) || phraseWords()[word] || cardIndex().counts[word] != nil {
		return word
	}
	for _, resembles := range []func(known string) bool{
		func(known string) bool { return known[0] == word[0] && locale.OneSlipApart(word, known) },
		func(known string) bool {
			return len(known) >= shortestPart && len(word)-len(known) >= shortestPart && (strings.HasPrefix(word, known) || strings.HasSuffix(word, known))
		},
	} {
		if known, ok := find(singleWords(), resembles); ok {
			return known
		}
	}
	return word
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}
