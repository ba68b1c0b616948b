// What the pages may use although one of the oldest browsers lacks it, or a part of it, and why.
// An entry covers the features below it too. One with `file` holds only there.

export const ALLOWED = [
  // The page checks for it, or does well without it.
  { feature: "api.Navigator.wakeLock", file: "ui/awake.js", why: "the screen may sleep" },
  { feature: "api.WakeLock", file: "ui/awake.js", why: "reached through navigator.wakeLock" },
  { feature: "api.WakeLockSentinel", file: "ui/awake.js", why: "given by a wake lock" },
  { feature: "api.PointerEvent.getCoalescedEvents", file: "pen.js", why: "one point a frame" },
  { feature: "api.Element.touchstart_event", file: "pen.js", why: "a Mac has no touch screen" },
  { feature: "api.Element.contextmenu_event", why: "only listened for to prevent the menu" },
  { feature: "api.HTMLElement.focus.options_preventScroll_parameter", why: "Android may scroll" },
  { feature: "api.KeyboardEvent.code", why: "Android phones have touch controls" },
  { feature: "api.PerformanceResourceTiming.responseStatus", why: "a missing file is not named" },
  { feature: "css.at-rules.font-face.ascent-override", why: "for a font on Linux" },
  { feature: "css.at-rules.font-face.descent-override", why: "for a font on Linux" },
  { feature: "css.at-rules.font-face.line-gap-override", why: "for a font on Linux" },
  { feature: "css.properties.align-content.safe", why: "the rows are spread out, not centred" },
  { feature: "css.properties.cursor", why: "an iPhone has no pointer" },
  { feature: "css.properties.font-family.ui-monospace", why: "the next font is used" },
  { feature: "css.properties.forced-color-adjust", why: "Safari never forces colours" },
  { feature: "css.properties.text-wrap", why: "lines are less even" },
  { feature: "html.elements.link.rel.icon", why: "the tab has no icon" },
  { feature: "html.elements.meta.name.theme-color", why: "the browser's bars keep their colour" },
  { feature: "html.elements.meta.name.viewport", why: "for phones; a keyboard may cover the page" },
  { feature: "html.global_attributes.autocapitalize", why: "a hint to a phone's keyboard" },
  { feature: "html.global_attributes.autocorrect", why: "a hint to a phone's keyboard" },
  { feature: "html.global_attributes.autofocus", why: "the field takes a tap" },

  // Every browser has it, and the pages do not need the part that is missing.
  { feature: "api.AbortSignal.timeout_static", why: "only the name of its error differs" },
  { feature: "api.AudioParam.exponentialRampToValueAtTime", why: "a note may end abruptly" },
  { feature: "api.CanvasRenderingContext2D.font", why: "its weight is never read back" },
  { feature: "api.KeyboardEvent.repeat", why: "wrong only while several keys are held" },
  { feature: "api.Window.devicePixelRatio", why: "a zoomed canvas is less sharp" },
  { feature: "css.properties.accent-color", why: "the pages choose a colour with contrast" },
  { feature: "css.properties.outline", why: "its corners may be square" },
  { feature: "css.properties.overscroll-behavior", why: "it matters only where there is overflow" },
  { feature: "css.selectors.marker", why: "Safari has its colour and size" },
];
