/** A club's rule in a player's words. */

import type { VNode } from 'preact';
import { CLUB_RULES, type ClubRule } from '../../../shared/engine/club-rule';
import { t } from '../../language';

/** In the order in which they are offered. */
const RULES: Readonly<Record<ClubRule, () => { label: string; reason: string; sentence: string }>> = {
  'best-5': () => ({
    label: t('Best five days'),
    reason: t('Anyone can miss two days. Best for most groups.'),
    sentence: t('Each member’s best five days count.'),
  }),
  weekdays: () => ({
    label: t('Monday to Friday'),
    reason: t('Weekends stay free.'),
    sentence: t('Monday to Friday count.'),
  }),
  'every-day': () => ({
    label: t('All seven days'),
    reason: t('A missed day is hard to make up.'),
    sentence: t('All seven days count.'),
  }),
};

export function describeRule(rule: ClubRule): string {
  return RULES[rule]().sentence;
}

export function RuleChoice({ chosen, onChoose }: { chosen: ClubRule; onChoose(rule: ClubRule): void }): VNode {
  return (
    <fieldset class="rule-choice">
      <legend>{t('Which days count towards the week?')}</legend>
      {Object.entries(RULES).map(([rule, words]) => (
        <label key={rule}>
          <input type="radio" name="counts" checked={rule === chosen} onChange={() => onChoose(ruleNamed(rule))} />
          <span>
            <b>{words().label}</b> <small>{words().reason}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** Any other text gives the rule that the page suggests. */
export function ruleNamed(text: string | undefined): ClubRule {
  return CLUB_RULES.find((rule) => rule === text) ?? 'best-5';
}
