import { createContext, use, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Survey } from '../../survey/survey.ts';
import { subscribeToSurvey } from './survey-events.ts';

export const SurveyContext = createContext<Survey | undefined>(undefined);

function useOpenSurvey(): Survey {
  const survey = use(SurveyContext);
  if (!survey) throw new Error('useSurvey was called outside a SurveyContext provider.');
  return survey;
}

/** Selects from the open survey, and re-renders when the result differs in a shallow comparison. */
export function useSurvey<Value>(selector: (survey: Survey) => Value): Value {
  const survey = useOpenSurvey();
  const select = useShallow(selector);
  return useSyncExternalStore(subscribeToSurvey, () => select(survey));
}

/** The map repaints first, and costly views follow after this delay. */
const DEBOUNCE_MS = 120;

/** As `useSurvey`, for a selector that visits every shape. `selector` must keep its identity between renders. */
export function useDebouncedSurvey<Value>(selector: (survey: Survey) => Value): Value {
  const survey = useOpenSurvey();
  const [source, setSource] = useState({ survey });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = subscribeToSurvey(() => {
      clearTimeout(timer);
      timer = setTimeout(() => setSource({ survey }), DEBOUNCE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [survey]);
  return useMemo(() => selector(source.survey), [selector, source]);
}
