// Ties the page of `judge` together. The address says what is open: #s3 or #s3t17, counted from 1,
// so a result can be linked to and the Back button works.

/** The order is that of `_case` in judge_page.py. */
function readCase([verdict, seconds = 0, mib = 0, reused, close, ...words], submission, test) {
  const text = (index) => data.texts[words[index] ?? 0];
  return {
    verdict, seconds, mib, reused, close, test,
    worker: text(0), score: text(1), message: text(2), expected: text(3), actual: text(4), stderr: text(5),
    label: data.tests[test].name,
    bytes: data.tests[test].bytes,
    open: () => openResult(submission, test),
  };
}

function readSubmissions() {
  const rows = $("#ranking tbody").rows;
  const entries = new Map();
  for (const { contestant } of data.submissions) entries.set(contestant, (entries.get(contestant) ?? 0) + 1);
  return data.submissions.map((given, index) => {
    const { contestant, path, language } = given;
    const file = path.split("/").pop();
    const submission = {
      ...given,
      index,
      row: rows[index],
      message: data.texts[given.message],
      label: data.own ? file : entries.get(contestant) > 1 ? `${contestant}: ${file}` : contestant,
      searched: `${contestant} ${path} ${language}`.toLowerCase(),
    };
    submission.byTest = given.cases.map((row, test) => (row ? readCase(row, submission, test) : null));
    submission.results = submission.byTest.filter(Boolean);
    return submission;
  });
}

const addressOf = (submission, test) => `#s${submission.index + 1}t${test + 1}`;

function openResult(submission, test) {
  if (location.hash === addressOf(submission, test)) followAddress();
  else location.hash = addressOf(submission, test);
}

/** The first test that failed, or else the first that ran. */
function decidingTest({ results }) {
  return (results.find((result) => result.verdict !== "AC") ?? results[0])?.test ?? 0;
}

function pointAt(submission, test) {
  if (grid.rows.includes(submission)) grid.moveTo(grid.rows.indexOf(submission), test);
}

function select(submission, test) {
  $("#ranking [aria-current]")?.removeAttribute("aria-current");
  submission.row.setAttribute("aria-current", "true");
  showSubmission(submission, test, (chosen) => {
    history.replaceState(null, "", addressOf(submission, chosen));
    pointAt(submission, chosen);
  });
  showCosts(submission, submissions);
  pointAt(submission, test);
}

function followAddress() {
  const [, number, testNumber] = location.hash.match(/^#s(\d+)(?:t(\d+))?$/) ?? [];
  const submission = submissions[number - 1];
  if (!submission) return false;
  const test = data.tests[testNumber - 1] ? testNumber - 1 : decidingTest(submission);
  select(submission, test);
  $("#submission").focus({ preventScroll: true });
  $("#submission").scrollIntoView();
  return true;
}

function applyFilter() {
  const wanted = $("#search").value.trim().normalize().toLowerCase();
  const verdict = $("#only").value;
  for (const each of submissions) {
    each.row.hidden = !each.searched.includes(wanted) || Boolean(verdict && each.verdict !== verdict);
  }
  const shown = submissions.filter((each) => !each.row.hidden);
  refill($("#shown"), shown.length < submissions.length && `${shown.length} of ${submissions.length}`);
  grid.show(shown);
}

/** The ranking is one tab stop: nobody should have to tab through five hundred links. */
function setUpRanking() {
  const links = () => [...document.querySelectorAll("#ranking tr:not([hidden]) a")];
  const by = (down) => () => {
    const all = links();
    all[clamp(all.indexOf(document.activeElement) + down, 0, all.length - 1)]?.focus();
  };
  for (const link of links()) link.tabIndex = -1;
  filled($("#ranking .scroll"), {
    tabindex: 0, role: "region", "aria-label": "Submissions: arrow keys move, and Enter opens one",
    onkeydown: keys({
      ArrowDown: by(1), ArrowUp: by(-1), PageDown: by(10), PageUp: by(-10),
      Home: by(-Infinity), End: by(Infinity),
    }),
    onclick: ({ target }) => target.hash && target.hash === location.hash && followAddress(),
  }, []);
  $("#search").addEventListener("input", applyFilter);
  $("#only").addEventListener("change", applyFilter);
}

const submissions = readSubmissions();
const grid = new VerdictGrid(openResult);
$("#verdicts").append(grid.element, grid.readout, gridLegend(submissions));
setUpRanking();
applyFilter();
addEventListener("hashchange", followAddress);
if (!followAddress() && submissions.length) {
  const first = submissions.find((each) => each.verdict !== "AC") ?? submissions[0];
  select(first, decidingTest(first));
  grid.element.scrollTop = 0; // Like the ranking, it opens on the winners.
}
