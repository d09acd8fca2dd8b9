// Every outcome of each machine. Choosing one plays its witness.
import { button, fill, html, pane } from './dom.js';
import { page } from './runs.js';

/**
 * @param {(run: number) => void} play
 * @param {(run: number) => void} compare puts a run beside the first, or takes it away
 */
export function outcomesView(play, compare) {
  const { element, body } = pane('outcomes', 'Outcomes');
  return {
    element,
    /** @param {number[]} shown */
    draw(shown) {
      fill(
        body,
        page.outcomes.map(({ label, notice, rows, left_out }) => [
          html('h3', {}, label),
          notice && html('p', { class: 'notice' }, notice),
          html(
            'ul',
            {},
            rows.map(({ id, note, why, possible, surprising, run }) => {
              const words = [
                html('code', {}, id || '(nothing)'),
                note && html('small', {}, `${surprising ? '★ ' : ''}${note}`),
              ];
              const kind = `${possible ? '' : 'impossible'} ${surprising ? 'surprising' : ''}`;
              if (!possible) {
                const reason = html(
                  'details',
                  { class: 'outcome' },
                  html('summary', {}, words),
                  html('p', {}, why.trim()),
                );
                return html('li', { class: kind }, reason);
              }
              if (run === null) return html('li', { class: kind }, html('div', { class: 'outcome' }, words));
              const beside = button('⇆', `Show ${id} on ${label} side by side`, () => compare(run));
              beside.setAttribute('aria-pressed', String(shown[1] === run));
              beside.setAttribute('data-key', `beside-${run}`);
              beside.disabled = shown[0] === run;
              return html(
                'li',
                { class: kind },
                html(
                  'button',
                  {
                    type: 'button',
                    class: 'outcome',
                    'data-key': run,
                    'aria-pressed': String(shown[0] === run),
                    onclick: () => play(run),
                  },
                  words,
                ),
                beside,
              );
            }),
          ),
          left_out > 0 && html('p', {}, `${left_out} more are left out; fenceline explore lists them all.`),
          rows.some(({ possible, run }) => possible && run === null) &&
            html('p', {}, 'The page has no room for every run; fenceline view --outcome shows any of them.'),
        ]),
      );
    },
  };
}
