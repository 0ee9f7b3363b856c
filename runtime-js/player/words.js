// The player's own words, in the first of the browser's languages that it knows.

/** Each language has the phrases in the order of the English ones. */
const PHRASES = {
  en: "Green flag|Pause|Stop|Turbo mode|Full screen|Controls|Stage|Start|Loading|Dismiss|The project cannot start.|This browser has no %, or it is switched off.",
  ar: "العلم الأخضر|إيقاف مؤقت|إيقاف|الوضع السريع|ملء الشاشة|أزرار التحكم|المنصة|ابدأ|جارٍ التحميل|إغلاق|تعذر تشغيل المشروع.|هذا المتصفح لا يدعم % أو أنه معطل.",
  de: "Grüne Flagge|Pause|Stopp|Turbo-Modus|Vollbild|Steuerung|Bühne|Start|Wird geladen|Schließen|Das Projekt kann nicht starten.|In diesem Browser ist % nicht verfügbar.",
  es: "Bandera verde|Pausa|Detener|Modo turbo|Pantalla completa|Controles|Escenario|Empezar|Cargando|Cerrar|El proyecto no puede empezar.|% no está disponible en este navegador.",
  fr: "Drapeau vert|Pause|Arrêter|Mode turbo|Plein écran|Commandes|Scène|Démarrer|Chargement|Fermer|Le projet ne peut pas démarrer.|% n’est pas disponible dans ce navigateur.",
  it: "Bandiera verde|Pausa|Ferma|Modalità turbo|Schermo intero|Controlli|Stage|Avvia|Caricamento|Chiudi|Il progetto non può partire.|% non è disponibile in questo browser.",
  ja: "緑の旗|一時停止|止める|ターボモード|全画面|操作|ステージ|スタート|読み込み中|閉じる|プロジェクトを開始できません。|このブラウザーでは%を使えません。",
  ko: "초록 깃발|일시 정지|멈추기|터보 모드|전체 화면|조작|무대|시작|불러오는 중|닫기|프로젝트를 시작할 수 없습니다.|이 브라우저에서는 % 기능을 쓸 수 없습니다.",
  pl: "Zielona flaga|Pauza|Zatrzymaj|Tryb turbo|Pełny ekran|Sterowanie|Scena|Start|Wczytywanie|Zamknij|Nie można uruchomić projektu.|Ta przeglądarka nie obsługuje %.",
  pt: "Bandeira verde|Pausar|Parar|Modo turbo|Tela cheia|Controles|Palco|Iniciar|Carregando|Fechar|Não é possível iniciar o projeto.|% não está disponível neste navegador.",
  ru: "Зелёный флаг|Пауза|Стоп|Турбо-режим|Во весь экран|Управление|Сцена|Начать|Загрузка|Закрыть|Не удаётся запустить проект.|В этом браузере нет поддержки %.",
  tr: "Yeşil bayrak|Duraklat|Durdur|Turbo modu|Tam ekran|Kontroller|Sahne|Başlat|Yükleniyor|Kapat|Proje başlatılamıyor.|Bu tarayıcıda % kullanılamıyor.",
  zh: "绿旗|暂停|停止|加速模式|全屏|控制|舞台|开始|加载中|关闭|项目无法启动。|此浏览器无法使用%。",
  "zh-Hant":
    "綠旗|暫停|停止|加速模式|全螢幕|控制|舞台|開始|載入中|關閉|專案無法啟動。|此瀏覽器無法使用%。",
};

export function language() {
  const tags = navigator.languages.map((tag) =>
    /^zh-(hant|tw|hk|mo)/i.test(tag) ? "zh-Hant" : tag.split("-")[0],
  );
  return tags.find((tag) => tag in PHRASES) ?? "en";
}

/**
 * Gives a function that translates an English phrase, and puts a detail in the place of its `%`.
 * @param {Record<string, string>} phrases
 */
export function translator(phrases) {
  /** @type {string[][] | undefined} */
  let lists;
  return (/** @type {string} */ phrase, /** @type {string | number} */ detail = "") => {
    const [english, local] = (lists ??= ["en", language()].map((tag) => phrases[tag].split("|")));
    return (local[english.indexOf(phrase)] ?? phrase).replace("%", `${detail}`);
  };
}

export const translate = translator(PHRASES);
