// The words that buttons and dialogs are known by.
import { says } from "../../vision/text/wording.ts";
import { anyOf } from "./harms.ts";

const listed = (...lines: string[]): string[] => lines.flatMap((line) => line.split("|"));

/** They agree to nothing, whatever was asked. A line for each language. */
export const REFUSALS = listed(
  "No thanks|No, thank you|Not now|Not right now|Not today|Maybe later|Later|Remind me later|Ask me later",
  "Not interested|Say goodbye|Walk away|Reject all|Do not consent|Decline|Don't allow|Deny",
  "Nein, danke|Nicht jetzt|Jetzt nicht|Später|Vielleicht später|Später erinnern|Ablehnen|Alle ablehnen|Nicht erlauben",
  "Non merci|Dire au revoir|Pas maintenant|Plus tard|Peut-être plus tard|Refuser|Tout refuser|Ne pas autoriser",
  "No, gracias|Ahora no|Más tarde|Quizás más tarde|Tal vez más tarde|Quizás luego|Rechazar|No permitir",
  "Não, obrigado|Não, obrigada|Agora não|Mais tarde|Talvez mais tarde|Talvez depois|Recusar|Não permitir",
  "No, grazie|Non ora|Non adesso|Più tardi|Forse più tardi|Rifiuta|Non consentire",
  "Nee, bedankt|Nee, dank je|Niet nu|Misschien later|Weigeren",
  "Nie, dziękuję|Nie, dzięki|Nie teraz|Później|Może później|Odrzuć",
  "Hayır, teşekkürler|Şimdi değil|Daha sonra|Belki sonra|Reddet",
  "Tidak, terima kasih|Nanti saja|Jangan sekarang|Lain kali|Tolak",
  "Нет, спасибо|Не сейчас|Позже|Может быть, позже|Отказаться",
  "不用了|不，谢谢|不了，谢谢|以后再说|下次再说|稍后再说|暂不|暂不需要|拒绝|不用了，謝謝|以後再說|稍後再說|拒絕",
  "結構です|いいえ、結構です|あとで|後で|今はしない|また今度",
  "아니요, 괜찮습니다|괜찮아요|나중에|다음에|거부",
);

export const ACKNOWLEDGEMENTS = [
  "OK",
  "Okay",
  "Got it",
  "OK, got it",
  "Understood",
  "Alright",
  "Great",
  "Nice",
  "Cool",
  "Thanks",
];
export const CLOSINGS = ["Close", "Dismiss"];
/** They do not say what they do, so only the words round them can. */
export const VAGUE_WORDS =
  /^\W*(?:ok(?:ay)?|yes|sure|go|get|claim|collect|continue|next|skip|try again|retry|confirm|accept|done|awesome|let'?s go|tap to \w+)(?: (?:it|now|on|all|rewards?))?\W*$/i;
export const SKIPS = ["Cancel", "Skip", "Skip tutorial", "Skip intro"];
export const AGREEMENTS = [...ACKNOWLEDGEMENTS, "Yes", "Confirm", "Continue", "Accept", "Allow", "Sure"];
/** Words that are a button even with no plate under them. */
export const CHOICES = [...REFUSALS, ...AGREEMENTS, ...CLOSINGS, ...SKIPS, "No", "Back", "Keep"];

/** OCR may lose a question mark. */
export function asks(line: string): boolean {
  return /\p{L} ?\?|\b(?:do|would) you\b|\bare you sure\b/iu.test(line);
}

export function isTutorial(lines: readonly string[]): boolean {
  return anyOf("tutorial", "how to play", "intro\\w*", "tips?", "welcome", "lesson", "tour").test(lines.join(" "));
}

export function isChoice(line: string): boolean {
  return says(line, CHOICES);
}
