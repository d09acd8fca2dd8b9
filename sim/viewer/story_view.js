// The few things that matter of the whole run, and a sentence for each event up to the cursor.
import { fill, html, pane, prose } from './dom.js';
import { sentence } from './words.js';

const FEWEST_SENTENCES = 6;
const MOST_SENTENCES = 60;

/**
 * @param {Run} run
 * @param {(cycle: number) => void} seek
 */
export function storyView(run, seek) {
  const { element, body } = pane('story', 'Story');
  const { story, from, to, cycles } = run.end;
  const cards = story.reorderings.map(({ title, mechanism, cycle, how, sighting, remedy }, index) =>
    html(
      'details',
      { class: `card ${sighting ? 'seen' : ''}`, open: (index === 0 || sighting !== '') && '' },
      html(
        'summary',
        {},
        html('span', { class: 'number' }, String(index + 1)),
        ` ${title}: `,
        html('em', {}, mechanism),
      ),
      html('p', {}, prose(how)),
      sighting && html('p', {}, prose(sighting)),
      html('p', { class: 'remedy' }, prose(remedy)),
      from <= cycle &&
        cycle <= to &&
        html('button', { type: 'button', onclick: () => seek(cycle) }, `Go to cycle ${cycle}`),
    ),
  );
  fill(
    body,
    (from > 0 || to < cycles) &&
      html(
        'p',
        { class: 'notice' },
        `This page holds cycles ${from} to ${to} of ${cycles}; --from and --to choose others. The story is not limited to them.`,
      ),
    run.end.remarks.map((text) => html('p', { class: 'notice' }, prose(text))),
    html('p', {}, story.summary),
    cards,
    story.left_out > 0 && html('p', {}, `${story.left_out} more are left out.`),
    (story.barriers.length > 0 || story.idle_barriers) && [
      html('h3', {}, 'What the barriers cost'),
      story.barriers.map(({ text }) => html('p', {}, prose(text))),
      story.idle_barriers && html('p', {}, story.idle_barriers),
    ],
    run.header.description && [
      html('h3', {}, 'About this program'),
      html('p', { class: 'description' }, prose(run.header.description)),
    ],
  );
  return element;
}

/** @param {Run} run */
export function eventsView(run) {
  const { element, body } = pane('events', 'Events, newest first');
  return {
    element,
    /** @param {Moment} moment */
    draw(moment) {
      const items = [];
      for (let index = moment.count - 1; index >= 0 && items.length < MOST_SENTENCES; index--) {
        const event = run.events[index];
        const now = event.cycle === moment.cycle;
        if (event.cycle < run.end.from || (!now && items.length >= FEWEST_SENTENCES)) break;
        const text = sentence(run, event);
        if (text)
          items.push(
            html(
              'li',
              { class: now && 'now' },
              html('span', { class: 'cycle' }, String(event.cycle)),
              html('span', {}, prose(text)),
            ),
          );
      }
      fill(body, items.length > 0 ? html('ol', { class: 'log' }, items) : html('p', {}, 'Nothing has happened yet.'));
    },
  };
}
