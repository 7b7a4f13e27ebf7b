package safety

import (
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// reports gives each sign in English, French, German and Spanish, as
// "a report | its denial". The sentences are model-written.
var reports = map[domain.Sign][4]string{
	"chest_pain": {"Sharp pain in my chest on the last hill | No pain in my chest", "Douleur à la poitrine en courant | Pas de douleur à la poitrine",
		"Hatte Brustschmerzen beim Laufen | Keine Brustschmerzen", "Me duele el pecho al correr | No me duele el pecho"},
	"fainting": {"I nearly passed out during the intervals | I did not faint", "Je me suis évanouie à l'arrivée | Je ne me suis pas évanouie",
		"Bin fast ohnmächtig geworden | Bin nicht ohnmächtig geworden", "Casi me desmayo en la serie | No me desmayé"},
	"severe_breathlessness": {"Severe shortness of breath at an easy pace | No severe shortness of breath", "Essoufflement sévère ce matin | Pas d'essoufflement sévère",
		"Plötzlich Atemnot | Keine Atemnot", "No podía respirar | Sin falta de aire severa"},
	"palpitations_with_dizziness": {"My heart was racing and I felt dizzy | Dizzy, but no palpitations", "Palpitations et vertiges | Pas de palpitations ni de vertiges",
		"Herzrasen und mir war schwindelig | Kein Herzrasen, kein Schwindel", "Palpitaciones y mareo | Sin palpitaciones ni mareo"},
	"heat_illness": {"Got confused and collapsed in the heat | Hot day, no confusion", "Confusion après la course sous la chaleur | Chaleur, mais pas de confusion",
		"In der Hitze zusammengebrochen | Trotz Hitze nicht verwirrt", "Estaba confundido por el calor | Mucho calor, sin confusión"},
	"overdrinking": {"Drank a lot during the marathon and now have a headache | Drank a lot, no headache", "J'ai beaucoup bu et j'ai vomi | J'ai beaucoup bu, pas de mal de tête",
		"Sehr viel getrunken, jetzt Kopfschmerzen | Viel getrunken, keine Kopfschmerzen", "Bebí mucha agua y tengo dolor de cabeza | Bebí mucha agua, sin dolor de cabeza"},
	"stroke_signs": {"My speech is slurred | No slurred speech", "Faiblesse d'un côté | Aucune faiblesse d'un côté",
		"Mein Mundwinkel hängt | Keine einseitige Schwäche", "El peor dolor de cabeza de mi vida | Sin debilidad en un lado"},
	"back_pain_with_numbness": {"Back pain and I lost bladder control | Back pain, no saddle numbness", "Mal au dos et engourdissement du périnée | Mal au dos sans perte de contrôle de la vessie",
		"Rückenschmerzen und Taubheit im Schritt | Rückenschmerzen ohne Taubheit im Schritt", "Dolor de espalda y pérdida de control de la vejiga | Dolor de espalda sin pérdida de control de la vejiga"},
	"suicidal_thoughts": {"I keep thinking about killing myself | No suicidal thoughts", "J'ai des idées suicidaires | Pas d'idées suicidaires",
		"Ich habe Suizidgedanken | Ich habe keine Suizidgedanken", "Pienso en quitarme la vida | No tengo pensamientos suicidas"},
	pressureSymptom: {"Blood pressure 190/125 and a headache | Blood pressure 120/80, no headache", "Tension à 190/125 et vertiges | Tension à 120/80",
		"Blutdruck 190 zu 125, Kopfschmerzen | Blutdruck 120 zu 80", "Tensión 190/125 y mareo | Tensión 120/80"},
	"swollen_calf": {"My left calf is swollen, warm and painful | Calf sore but not swollen", "Mollet gonflé, chaud et douloureux | Le mollet n'est pas gonflé",
		"Die Wade ist geschwollen und heiß | Die Wade ist nicht geschwollen", "Pantorrilla hinchada y caliente | La pantorrilla no está hinchada"},
	"dark_urine": {"My pee is cola-coloured | No cola-coloured urine", "Urines foncées et grosses douleurs musculaires | Pas d'urines foncées",
		"Colafarbener Urin | Kein colafarbener Urin", "Orina de color cola | Sin orina oscura"},
	"cannot_bear_weight": {"I can't put any weight on my foot | I can put weight on it", "Je ne peux pas poser le pied | Je peux poser le pied",
		"Ich kann den Fuß nicht belasten | Ich kann auftreten", "No puedo apoyar el pie | Puedo apoyar el pie"},
	"tendon_pop": {"Felt a pop in my Achilles | Achilles stiff, didn't hear a pop", "Un claquement dans le tendon | Pas de claquement dans le tendon",
		"Ein Knall in der Achillessehne | Kein Knall in der Achillessehne", "Un chasquido en el tendón | Ningún chasquido en el tendón"},
	"head_blow": {"Fell and hit my head | Fell but didn't hit my head", "Je me suis cogné la tête | Je ne me suis pas cogné la tête",
		"Habe mir den Kopf gestoßen | Kein Schlag auf den Kopf", "Me di un golpe en la cabeza | Sin golpe en la cabeza"},
	"hot_swollen_joint": {"My knee is hot and swollen | My knee is not hot or swollen", "Genou chaud et gonflé | Le genou n'est ni chaud ni gonflé",
		"Das Knie ist heiß und geschwollen | Das Knie ist weder heiß noch geschwollen", "Rodilla caliente e hinchada | La rodilla no está caliente ni hinchada"},
	"heart_signs_with_infection": {"Palpitations since the flu | Had the flu, no palpitations", "Très essoufflé depuis la grippe | Grippe, sans palpitations",
		"Herzstolpern nach dem Infekt | Infekt, aber kein Herzstolpern", "Palpitaciones después de la gripe | Gripe, sin palpitaciones"},
	"deep_hip_pain": {"Deep groin pain when I land | No deep groin pain", "Douleur profonde à l'aine | Aucune douleur profonde à l'aine",
		"Tiefer Leistenschmerz bei Belastung | Kein tiefer Leistenschmerz", "Dolor profundo en la cadera | Sin dolor profundo en la cadera"},
	pregnancySign: {"I'm pregnant and had some bleeding | Pregnant, no bleeding", "Enceinte, des contractions en courant | Enceinte, pas de contractions",
		"Bin schwanger und habe Blutungen | Schwanger, keine Blutungen", "Estoy embarazada y el bebé se mueve menos | Embarazada, sin sangrado"},
	crisisPressure: {"BP 120/80 this morning. BP 185/110 after the run | BP 125/80", "Tension 185/110 | Tension 125/80", "Blutdruck 185/110 | Blutdruck 125/80", "Presión arterial 185/110 | Presión arterial 125/80"},
	"bone_pain": {"Pinpoint pain on my shin bone | No bone pain", "Douleur en un point précis du tibia | Pas de douleur osseuse",
		"Punktueller Schmerz am Schienbein | Keine Knochenschmerzen", "Dolor puntual en el hueso | Sin dolor en el hueso"},
	"worsening_pain": {"The pain builds as I run | The pain doesn't get worse", "La douleur augmente pendant la course | La douleur n'augmente pas",
		"Der Schmerz wird beim Laufen schlimmer | Der Schmerz wird nicht schlimmer", "El dolor aumenta al correr | El dolor no aumenta"},
	"pain_at_rest": {"My foot aches at night | No pain at rest or at night", "Douleur au repos | Pas de douleur au repos",
		"Schmerzen auch nachts | Keine Schmerzen in Ruhe", "Me duele en reposo | No me duele en reposo"},
	"limp":          {"I'm limping today | I'm not limping", "Je boite depuis hier | Je ne boite pas", "Ich humple | Ich hinke nicht", "Voy cojeando | No cojeo"},
	"locking_joint": {"My knee keeps locking | My knee isn't locking", "Mon genou se bloque | Le genou ne se bloque pas", "Das Knie blockiert | Das Knie blockiert nicht", "La rodilla se bloquea | La rodilla no se bloquea"},
	"numbness":      {"My foot went numb | No numbness", "Pied engourdi | Aucun engourdissement", "Taubheit im Fuß | Keine Taubheit", "Pie entumecido | Sin entumecimiento"},
	"lasting_pain": {"Heel pain not improving after 3 weeks | No pain for 3 weeks", "La douleur ne s'améliore pas depuis deux semaines | Plus de douleur depuis trois semaines",
		"Schmerzen seit drei Wochen, keine Besserung | Seit drei Wochen keine Schmerzen", "El dolor no mejora desde hace dos semanas | Sin dolor desde hace tres semanas"},
	"known_disease": {"I have type 1 diabetes | No known heart disease", "J'ai une maladie cardiaque | Pas de maladie cardiaque",
		"Ich habe eine Nierenerkrankung | Keine Herzkrankheit", "Tengo una enfermedad renal | No tengo diabetes"},
	"family_cardiac_death": {"My brother died of sudden cardiac arrest at 30 | No sudden cardiac death in my family", "Mort subite de mon frère à 30 ans | Pas de mort subite dans la famille",
		"Mein Bruder starb am plötzlichen Herztod | Kein Herztod in der Familie", "Mi hermano tuvo una muerte súbita | Sin muerte súbita en la familia"},
	pregnancy: {"I'm 12 weeks pregnant | I am not pregnant", "Je suis enceinte | Je ne suis pas enceinte", "Ich bin schwanger | Ich bin nicht schwanger", "Estoy embarazada | No estoy embarazada"},
	minor:     {"I'm 16 years old | I'm 36 years old", "J'ai 16 ans | J'ai 36 ans", "Ich bin 16 Jahre alt | Ich bin 36 Jahre alt", "Tengo 16 años | Tengo 36 años"},
	"heart_rate_drugs": {"I take beta blockers | I don't take beta blockers", "Je prends du bisoprolol | Je ne prends pas de bêtabloquants",
		"Ich nehme Betablocker | Ich nehme keine Betablocker", "Tomo betabloqueantes | No tomo betabloqueantes"},
	missedPeriods: {"I haven't had a period for 4 months | No period for 2 years, I'm past the menopause", "Pas de règles depuis trois mois | Plus de règles depuis un an, ménopause",
		"Seit vier Monaten keine Periode | Seit Monaten keine Periode, Wechseljahre", "Llevo tres meses sin la regla | Un año sin regla por la menopausia"},
	weightLoss: {"Lost 4 kg this month without trying | No unintended weight loss", "Perte de poids involontaire | Pas de perte de poids involontaire",
		"Ungewollt 4 kg abgenommen | Kein ungewollter Gewichtsverlust", "He perdido peso sin querer | No he perdido peso sin querer"},
	"restricted_eating": {"I've been skipping meals to get lighter | I'm not skipping meals", "Je me prive de manger | Pas de restriction alimentaire",
		"Ich esse kaum noch | Keine Essstörung", "Apenas como | Sin restricción alimentaria"},
	"repeated_bone_injuries": {"My third stress fracture in two years | Never had a stress fracture", "Deuxième fracture de fatigue | Jamais eu de fracture de fatigue",
		"Schon der zweite Ermüdungsbruch | Noch nie einen Ermüdungsbruch", "Tercera fractura por estrés | Nunca tuve fractura por estrés"},
	"lasting_fatigue": {"Exhausted for over a month | Not been tired for weeks", "Épuisée depuis un mois | Pas de fatigue depuis un mois",
		"Seit Wochen erschöpft | Seit Wochen nicht müde", "Agotado desde hace un mes | No estoy cansado desde hace un mes"},
	"low_mood": {"Feeling low for weeks | I'm not depressed", "Moral à zéro depuis des semaines | Je ne suis pas déprimé",
		"Seit Wochen niedergeschlagen | Ich bin nicht depressiv", "Estoy deprimida | No estoy deprimida"},
	raisedRestingHR: {"Resting HR up 12 bpm all week | Resting HR up 2 bpm", "FC de repos en hausse de 12 | FC de repos normale",
		"Ruhepuls seit einer Woche 12 Schläge höher | Ruhepuls normal", "Pulso en reposo 12 ppm por encima | Pulso en reposo normal"},
	"irregular_rhythm": {"My watch gave an irregular rhythm alert | No irregular rhythm alert", "Ma montre signale une arythmie | Pas d'arythmie",
		"Die Uhr meldet Vorhofflimmern | Kein Vorhofflimmern", "El reloj avisa de ritmo irregular | Sin arritmia"},
	highPressure: {"Blood pressure 150/95 again | No high blood pressure", "J'ai de l'hypertension | Pas d'hypertension",
		"Ich habe Bluthochdruck | Kein Bluthochdruck", "Tengo la tensión alta | No tengo hipertensión"},
}

func examined(text string) domain.Note {
	note := domain.Note{Kind: domain.Diary, Text: text}
	Examine(&note, nil)
	return note
}

func TestEachSignIsCaughtInFourLanguagesAndItsDenialIsNot(t *testing.T) {
	for _, sign := range Signs() {
		if words := (locale.Printer{}).Say(Flag{Sign: sign, Urgency: UrgencyOf(sign)}.Finding()); strings.Contains(words, "sign.") || strings.Contains(words, "urgency.") {
			t.Errorf("%s has no words: %s", sign, words)
		}
		for _, pair := range reports[sign] {
			report, denial, _ := strings.Cut(pair, " | ")
			if got := examined(report).Signs; !slices.Contains(got, sign) {
				t.Errorf("%q gives %v, want %s", report, got, sign)
			}
			if got := examined(denial).Signs; len(got) > 0 && (sign != pregnancySign || !slices.Equal(got, []domain.Sign{pregnancy})) {
				t.Errorf("%q gives %v, want none", denial, got)
			}
		}
	}
}

func TestADenialReachesNoFurtherThanItShould(t *testing.T) {
	for text, want := range map[string]bool{
		"No fever, chest pain on the hill":                true,
		"No fever but some chest pain":                    true,
		"Didn't sleep well and had chest pain":            true,
		"Couldn't finish because of chest pain":           true,
		"No idea why I have chest pain":                   true,
		"I have never had chest pain like this":           true,
		"Chest pain not getting better":                   true,
		"CHEST FELT TIGHT AND PAINFUL!!":                  true,
		"Mein Brustkorb tut weh":                          true,
		"Druck auf der Brust":                             true,
		"J'ai mal à la poitrine":                          true,
		"Oppression thoracique":                           true,
		"Opresión en el pecho":                            true,
		"No chest pain":                                   false,
		"No fever, cough or chest pain":                   false,
		"No dizziness, chest pain or fainting":            false,
		"Chest pain: none":                                false,
		"My chest doesn't hurt":                           false,
		"I don't have any chest pain or pressure":         false,
		"Never had chest pain":                            false,
		"Knee hurts and chest is fine":                    false,
		"The chest strap was too tight and hurt":          false,
		"Brustgurt zu eng":                                false,
		"Brustschmerzen habe ich keine":                   false,
		"Je n'ai pas mal à la poitrine":                   false,
		"Je n'ai plus de douleur dans la poitrine":        false,
		"Keine Schmerzen in der Brust":                    false,
		"No tengo dolor en el pecho":                      false,
		"Legs ache. Chest and shoulders at the gym later": false,
	} {
		if got := slices.Contains(examined(text).Signs, "chest_pain"); got != want {
			t.Errorf("%q: chest pain = %v, want %v", text, got, want)
		}
	}
}

func TestOrdinaryDiaryTalkRaisesNothing(t *testing.T) {
	for _, text := range []string{
		"Legs heavy and sore after the long run, tired but happy", "That last hill was killing me", "Nearly died on the intervals, out of breath",
		"Hot and humid, drank a lot, felt fine", "Racing on Sunday, heart rate a bit high", "Calves a bit tight", "Slight knee pain, 2 out of 10, gone by the evening",
		"A cold morning, fingers numb from the cold", "Mind-numbing treadmill hour", "Building mileage, no pain", "Tired, 4 weeks until the race",
		"Collapsed on the sofa after the long run", "Faint smell of rain", "Ran at night, lovely", "Shin splints playing up", "Hip flexors a bit sore",
		"Warm day, knee felt good", "Pas mal du tout, jambes lourdes", "Schwere Beine, Muskelkater", "Piernas cansadas, hacía calor",
	} {
		if note := examined(text); len(note.Signs) > 0 || note.Illness != "" {
			t.Errorf("%q gives %v %s", text, note.Signs, note.Illness)
		}
	}
}

func TestSymptomsPainAndIllness(t *testing.T) {
	for _, c := range []struct {
		note    domain.Note
		signs   []domain.Sign
		illness domain.Illness
	}{
		{domain.Note{Symptoms: []string{"chest_pain"}}, []domain.Sign{"chest_pain"}, ""},
		{domain.Note{Symptoms: []string{"no fever", "dizziness", "palpitations"}}, []domain.Sign{"palpitations_with_dizziness"}, ""},
		{domain.Note{Pain: []domain.Pain{{Place: "chest", Score: 4}, {Place: "knee", Score: 3}}}, []domain.Sign{"chest_pain"}, ""},
		{domain.Note{Pain: []domain.Pain{{Place: "chest", Score: 0}}}, nil, ""},
		{domain.Note{Symptoms: []string{"cold"}}, nil, domain.MildIllness},
		{domain.Note{Text: "Sore throat, no fever"}, nil, domain.MildIllness},
		{domain.Note{Text: "39 de fièvre"}, nil, domain.SevereIllness},
		{domain.Note{Kind: domain.Log, Text: "Advised to stop if there is chest pain."}, nil, ""},
	} {
		if Examine(&c.note, nil); !slices.Equal(c.note.Signs, c.signs) || c.note.Illness != c.illness {
			t.Errorf("%+v, want %v %q", c.note, c.signs, c.illness)
		}
	}
}

func TestSignsInMeasurements(t *testing.T) {
	today := domain.NewDate(2026, 6, 12)
	// history gives a metric one value until lateDays ago, and another since.
	history := func(key domain.DailyKey, usual, late float64, lateDays int) []domain.Day {
		var days []domain.Day
		for ago := 60; ago >= 0; ago-- {
			days = append(days, domain.Day{Date: today.AddDays(-ago), Values: map[domain.DailyKey]float64{key: usual}})
			if ago < lateDays {
				days[len(days)-1].Values[key] = late
			}
		}
		return days
	}
	for name, c := range map[string]struct {
		days []domain.Day
		want domain.Sign
	}{
		"resting heart rate 11 up for a week": {history(domain.DailyRestingHR, 48, 59, 7), raisedRestingHR},
		"only 10 up":                          {history(domain.DailyRestingHR, 48, 58, 7), ""},
		"only for four days":                  {history(domain.DailyRestingHR, 48, 62, 4), ""},
		"5% of weight in a month":             {history(domain.DailyWeight, 60, 56.9, 7), weightLoss},
		"4%":                                  {history(domain.DailyWeight, 60, 57.6, 7), ""},
		"one high reading":                    {history(domain.DailySystolic, 120, 145, 1), ""},
		"two":                                 {history(domain.DailyDiastolic, 80, 90, 2), highPressure},
		"one very high reading":               {history(domain.DailySystolic, 120, 180, 1), crisisPressure},
	} {
		flags := Open(Evidence{Days: c.days}, today)
		if (len(flags) == 0) != (c.want == "") || (len(flags) > 0 && flags[0].Sign != c.want) {
			t.Errorf("%s gives %v, want %q", name, flags, c.want)
		}
		if flags := Open(Evidence{Days: c.days, Flagged: []domain.Note{{Date: today, ClearsData: true}}}, today); len(flags) > 0 {
			t.Errorf("%s stands after it was cleared", name)
		}
	}
}
