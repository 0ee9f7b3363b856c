// The words of the ask box and of monitors, in the languages of ../words.js.
import { translator } from "../words.js";

export const translate = translator({
  en: "Answer|Send the answer|length %|(empty)",
  ar: "الإجابة|أرسل الإجابة|الطول %|(فارغة)",
  de: "Antwort|Antwort senden|Länge %|(leer)",
  es: "Respuesta|Enviar la respuesta|longitud %|(vacía)",
  fr: "Réponse|Envoyer la réponse|longueur %|(vide)",
  it: "Risposta|Invia la risposta|lunghezza %|(vuota)",
  ja: "答え|答えを送る|長さ %|(空)",
  ko: "대답|대답 보내기|길이 %|(비어 있음)",
  pl: "Odpowiedź|Wyślij odpowiedź|długość %|(pusta)",
  pt: "Resposta|Enviar a resposta|tamanho %|(vazia)",
  ru: "Ответ|Отправить ответ|длина %|(пусто)",
  tr: "Yanıt|Yanıtı gönder|uzunluk %|(boş)",
  zh: "回答|发送回答|长度 %|(空)",
  "zh-Hant": "答案|送出答案|長度 %|(空)",
});
