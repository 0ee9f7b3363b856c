// The names of keys, in the languages of ../words.js.
import { translator } from "../words.js";

/** @param {string} key */
export function keyLabel(key) {
  return key.length === 1 ? key.toUpperCase() : translate(key);
}

const translate = translator({
  en: "space|any|up arrow|left arrow|down arrow|right arrow",
  ar: "مسافة|أي مفتاح|أعلى|يسار|أسفل|يمين",
  de: "Leertaste|beliebig|hoch|links|runter|rechts",
  es: "espacio|cualquiera|arriba|izquierda|abajo|derecha",
  fr: "espace|une touche|haut|gauche|bas|droite",
  it: "spazio|qualsiasi|su|sinistra|giù|destra",
  ja: "スペース|どれか|上|左|下|右",
  ko: "스페이스|아무 키|위|왼쪽|아래|오른쪽",
  pl: "spacja|dowolny|góra|lewo|dół|prawo",
  pt: "espaço|qualquer|cima|esquerda|baixo|direita",
  ru: "пробел|любая|вверх|влево|вниз|вправо",
  tr: "boşluk|herhangi|yukarı|sol|aşağı|sağ",
  zh: "空格|任意键|上|左|下|右",
  "zh-Hant": "空白鍵|任意鍵|上|左|下|右",
});
