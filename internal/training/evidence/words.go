package evidence

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pacer-coach/pacer/internal/locale"
)

// split returns the words of a text, without case or accents. Quotes,
// brackets and operators only part words.
func split(text string) []string {
	return strings.FieldsFunc(locale.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stems returns the stem of each word of a text.
func stems(text string) []string {
	words := split(text)
	for i, word := range words {
		words[i] = stem(word)
	}
	return words
}

// terms returns the stems that tell what a text is about.
func terms(text string) []string { return slices.DeleteFunc(stems(text), isFiller) }

// stem drops the commonest endings and evens out British and American
// spelling, so that "tapering" meets "taper" and "fuelled" meets "fueling".
func stem(word string) string {
	const shortest = 3
	if root, plural := strings.CutSuffix(word, "ies"); plural && len(root) >= shortest {
		return root + "y"
	}
	for _, endings := range [][]string{{"s"}, {"ing", "ed", "e"}} {
		for _, ending := range endings {
			if root, cut := strings.CutSuffix(word, ending); cut && len(root) >= shortest {
				word = root
				break
			}
		}
	}
	if last := len(word) - 1; last >= shortest && word[last] == word[last-1] && word[last] >= 'a' && word[last] <= 'z' {
		word = word[:last]
	}
	return strings.ReplaceAll(strings.ReplaceAll(word, "iz", "is"), "ae", "e")
}

func isFiller(stem string) bool { return len(stem) == 1 || fillers()[stem] }

var fillers = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, word := range stems(strings.Join(lines("fillers.txt"), " ")) {
		set[word] = true
	}
	return set
})

// TopicWords returns what may be sent to an outside service about a question:
// a few telling words, with no figure and none of the private words.
func TopicWords(question, private string) []string {
	const most = 6
	var topic []string
	hidden := split(private)
	for _, word := range split(question) {
		if !isFiller(stem(word)) && !strings.ContainsFunc(word[:1], unicode.IsDigit) && !slices.Contains(hidden, word) && !slices.Contains(topic, word) {
			topic = append(topic, word)
		}
	}
	return topic[:min(len(topic), most)]
}
