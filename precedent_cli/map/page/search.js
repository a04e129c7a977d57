// Finds the records that hold every word of the search, best first, and says where.

// Only these scripts mark where a word ends. In the others, a word is found anywhere.
const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";
const SNIPPET = { before: 50, after: 130 };

/** Lower case without accents, and as long as it was, so that a match can be shown in the text as written. */
const folded = (words) => words.replace(/[\u00c0-\u052f\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();

function field(label, weight, ...texts) {
  const written = texts.flat().filter(Boolean).join(" · ").normalize("NFC");
  return { label, weight, written, folded: folded(written) };
}

/** A topic's or an option's other names count only whole: "storage engine" makes no database an engine. */
const aliasFields = (weight, named) =>
  named.map((each) => ({ weight, name: each.name, aliases: (each.folded ??= new Set(each.aliases.map(folded))) }));

/** The weightiest first. They are made at the first search, so that the page opens sooner. */
function fieldsOf(record) {
  const passed = record.passed.map(({ option }) => option);
  return (record.fields ??= [
    field("Chose", 9, namesOf(record.chose)),
    ...aliasFields(9, record.chose),
    field("Title", 8, record.title, record.id),
    field("Topic", 7, namesOf(record.topics)),
    ...aliasFields(7, record.topics),
    field("Rule", 5, record.rule),
    field("Not chosen", 4, namesOf(passed)),
    ...aliasFields(4, passed),
    field("Project", 3, record.project.name, tagNames(record.project.tags)),
    field("Reason", 3, record.reason, record.despite, record.because, record.passed.map(({ reason }) => reason)),
    field("Rests on", 3, record.constraints),
    field("Text", 1, record.body),
  ]);
}

/** A word with any plain English ending, or, with `isUnfinished`, any word that starts with it. */
function term(word, isUnfinished) {
  const stem = isUnfinished ? word : word.replace(/(?<=^[a-z]{4,})(ing|ie[sd]|e[sd]?|[sy])$/, "");
  const letter = new RegExp(LETTER, "u");
  const start = letter.test(stem[0]) ? `(?<!${LETTER})` : "";
  const ending = stem.length > 3 ? "(?:y?ing|ie[sd]|e[sd]?|[sy])?" : stem.length === 3 ? "s?" : "";
  const end = isUnfinished || !letter.test(stem.at(-1)) ? "" : `${ending}(?!${LETTER}|[+#])`;
  const literal = stem.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return { word, stem, pattern: new RegExp(start + literal + end, "u") };
}

const fieldWith = (fields, { word, stem, pattern }) =>
  fields.find((each) => (each.aliases ? each.aliases.has(word) : each.folded.includes(stem) && pattern.test(each.folded)));

/** The search is one term if it is another name of something. A last word that nothing holds is still being typed. */
function searchTerms() {
  const words = folded(view.search.normalize("NFC")).split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const isAlias = aliasFields(0, [...atlas.topics, ...atlas.options]).some(({ aliases }) => aliases.has(phrase));
  const terms = (isAlias ? [phrase] : words).map((word) => term(word, false));
  const last = terms.at(-1);
  if (last && !isAlias && !records.some((record) => fieldWith(fieldsOf(record), last))) {
    terms.splice(-1, 1, term(last.word, true));
  }
  return terms;
}

/** Each record that has all the terms, with the term and field that are least plain from its title. */
function matching(some, terms) {
  if (!terms.length) return some.toSorted((a, b) => inForce(b) - inForce(a)).map((record) => [record, null]);
  const found = [];
  for (const record of some) {
    const hits = terms.map((each) => ({ term: each, field: fieldWith(fieldsOf(record), each) }));
    if (!hits.every((hit) => hit.field)) continue;
    const score = hits.reduce((sum, hit) => sum + hit.field.weight, 0) / (inForce(record) ? 1 : 2);
    found.push([record, hits.sort((a, b) => a.field.weight - b.field.weight)[0], score]);
  }
  return found.sort((a, b) => b[2] - a[2]);
}

function whyItMatched({ term: { word, pattern }, field: found }) {
  if (found.aliases) return [text("mark", word), ` stands for ${found.name}`];
  const { 0: matched, index: start } = pattern.exec(found.folded);
  const [from, end] = [Math.max(0, start - SNIPPET.before), start + matched.length];
  return [
    `${found.label}: ${from ? "…" : ""}${found.written.slice(from, start)}`,
    text("mark", found.written.slice(start, end)),
    found.written.slice(end, end + SNIPPET.after) + (end + SNIPPET.after < found.written.length ? "…" : ""),
  ];
}
