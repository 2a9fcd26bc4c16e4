//===- MeaningTest.cpp - What texts promise, in every language ------------===//

#include "ui-extract/Meaning/Interpreter.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace llvm;
using namespace vetsc;
using namespace vetsc::extract;

static constexpr StringRef actions =
    "auction.create auction.bid auction.cancel auction.finalize "
    "auction.withdraw voting.register voting.vote voting.close lottery.buy "
    "lottery.draw lottery.claim lottery.refund dice.roll dice.settle "
    "wallet.deposit wallet.withdraw wallet.transfer trading.sell trading.buy "
    "trading.cancel crowdsale.create crowdsale.invest crowdsale.refund "
    "crowdsale.close exchange.swap";

/// A button for each of `actions`.
static constexpr std::pair<StringRef, StringRef> buttons[] = {
    {"English",
     "Create auction|Place a bid|Cancel auction|Finalize auction|"
     "Withdraw my bid|Register voter|Cast your vote|End voting|"
     "Buy a ticket|Pick winner|Claim prize|Refund ticket|Roll the dice|"
     "Settle bet|Deposit|Withdraw|Transfer|Put up for sale|Buy now|"
     "Remove from sale|Start a campaign|Back this project|Request refund|"
     "Withdraw funds|Swap"},
    {"Chinese",
     "创建拍卖|出价|取消拍卖|结束拍卖|撤回出价|登记选民|投票|结束投票|"
     "购买彩票|开奖|领取奖金|退票|掷骰子|结算|存款|提现|转账|上架|"
     "立即购买|下架|发起众筹|捐款|申请退款|提取资金|兑换"},
    {"Spanish",
     "Crear subasta|Pujar|Cancelar subasta|Finalizar subasta|"
     "Retirar mi puja|Registrar votante|Votar|Cerrar votación|"
     "Comprar boleto|Elegir ganador|Reclamar premio|Reembolsar boleto|"
     "Tirar los dados|Liquidar apuesta|Depositar|Retirar|Transferir|"
     "Poner en venta|Comprar|Retirar de la venta|Crear campaña|Donar|"
     "Solicitar reembolso|Retirar fondos|Intercambiar"},
    {"Portuguese",
     "Criar leilão|Dar lance no leilão|Cancelar leilão|Encerrar leilão|"
     "Retirar lance|Cadastrar eleitor|Votar|Encerrar votação|"
     "Comprar bilhete|Sortear|Resgatar prêmio|Estornar bilhete|"
     "Rolar os dados|Encerrar aposta|Depositar|Sacar|Transferir|"
     "Colocar à venda|Comprar|Remover da venda|Criar campanha|Doar|"
     "Pedir reembolso|Sacar fundos|Trocar"},
    {"French",
     "Créer une enchère|Enchérir|Annuler l'enchère|Clôturer l'enchère|"
     "Récupérer mon enchère|Inscrire un électeur|Voter|Clore le scrutin|"
     "Acheter un billet|Tirer au sort|Réclamer la cagnotte|"
     "Rembourser le billet|Lancer les dés|Clôturer le pari|Déposer|"
     "Retirer|Transférer|Mettre en vente|Acheter|Retirer de la vente|"
     "Lancer une campagne|Contribuer|Demander un remboursement|"
     "Retirer les fonds|Échanger"},
    {"German",
     "Auktion erstellen|Gebot abgeben|Auktion abbrechen|Auktion beenden|"
     "Gebot zurückziehen|Wähler registrieren|Abstimmen|Wahl beenden|"
     "Los kaufen|Gewinner ermitteln|Gewinn abholen|Rückerstattung|Würfeln|"
     "Wette abrechnen|Einzahlen|Abheben|Überweisen|Verkaufen|Jetzt kaufen|"
     "Angebot entfernen|Kampagne starten|Spenden|Geld zurück|"
     "Mittel abheben|Tauschen"},
    {"Italian",
     "Crea asta|Fai un'offerta|Annulla asta|Chiudi asta|Ritira offerta|"
     "Registra elettore|Vota|Chiudi votazione|Acquista biglietto|"
     "Estrai vincitore|Riscuoti vincita|Rimborsa biglietto|Lancia i dadi|"
     "Chiudi scommessa|Deposita|Preleva|Trasferisci|Metti in vendita|"
     "Acquista|Rimuovi dalla vendita|Crea campagna|Contribuisci|"
     "Richiedi rimborso|Preleva fondi|Scambia"},
    {"Russian",
     "Создать аукцион|Сделать ставку|Отменить аукцион|Завершить аукцион|"
     "Вернуть ставку|Добавить избирателя|Проголосовать|"
     "Завершить голосование|Купить билет|Выбрать победителя|Забрать приз|"
     "Вернуть билет|Бросить кости|Завершить игру|Пополнить|Вывести|"
     "Перевести|Выставить на продажу|Купить|Снять с продажи|"
     "Создать кампанию|Пожертвовать|Вернуть средства|Вывести средства|"
     "Обменять"},
    {"Korean",
     "경매 생성|입찰하기|경매 취소|경매 종료|입찰 철회|유권자 등록|"
     "투표하기|투표 종료|복권 구매|추첨하기|당첨금 수령|환불|"
     "주사위 굴리기|베팅 정산|입금|출금|송금|판매하기|구매하기|판매 취소|"
     "캠페인 만들기|후원하기|환불 요청|자금 인출|스왑"},
    {"Japanese",
     "オークションを作成|入札する|オークションをキャンセル|"
     "オークションを終了|入札を撤回|有権者を登録|投票する|投票を終了|"
     "チケットを購入|抽選する|賞金を受け取る|払い戻し|サイコロを振る|"
     "ベットを精算|入金|出金|送金|出品する|購入する|出品を取り消す|"
     "プロジェクトを作成|支援する|返金|資金を引き出す|スワップ"},
    {"Vietnamese",
     "Tạo phiên đấu giá|Đặt giá|Hủy đấu giá|Kết thúc đấu giá|Rút tiền|"
     "Đăng ký cử tri|Bỏ phiếu|Kết thúc bầu cử|Mua vé|Quay thưởng|"
     "Nhận thưởng|Hoàn tiền|Tung xúc xắc|Kết thúc ván|Nạp tiền|Rút tiền|"
     "Chuyển tiền|Đăng bán|Mua ngay|Ngừng bán|Tạo chiến dịch|Quyên góp|"
     "Hoàn tiền|Rút quỹ|Hoán đổi"},
};

/// A widget on a page that speaks of `topic`, after it is read.
static Widget interpreted(StringRef topic, StringRef text,
                          std::vector<std::string> context = {},
                          std::vector<std::string> names = {}) {
  Interpreter interpreter(Spec::builtin());
  interpreter.observe(topic, 10);
  Widget widget{.text = text.str(), .context = std::move(context)};
  interpreter.interpret(widget, names);
  return widget;
}

static std::string actionOf(StringRef topic, StringRef text,
                            StringRef name = "f") {
  return interpreted(topic, text, {}, {name.str()}).action.value_or("nothing");
}

TEST(Meaning, ReadsEveryActionInEveryLanguage) {
  const StringMap<StringRef> topics = {
      {"auction", "auction"},    {"voting", "ballot"}, {"lottery", "lottery"},
      {"dice", "dice"},          {"wallet", "bank"},   {"trading", "market"},
      {"crowdsale", "campaign"}, {"exchange", "dex"}};
  for (auto [language, texts] : buttons)
    for (auto [action, text] : zip_equal(to_vector(split(actions, ' ')),
                                         to_vector(split(texts, '|'))))
      EXPECT_EQ(actionOf(topics.at(action.split('.').first), text),
                action.str())
          << language.str() << ": " << text.str();
}

TEST(Meaning, DependsOnTheTopic) {
  EXPECT_EQ(actionOf("auction", "Buy now"), "auction.bid");
  EXPECT_EQ(actionOf("lottery", "Buy now"), "lottery.buy");
  EXPECT_EQ(actionOf("market", "Buy now"), "trading.buy");
  EXPECT_EQ(actionOf("to-do list", "Delete"), "nothing");
}

TEST(Meaning, FindsTheHeadOfALongText) {
  EXPECT_EQ(
      actionOf("auction", "Click here to place your bid on this lovely vase"),
      "auction.bid");
  EXPECT_EQ(actionOf("bank", "Approve token and deposit"), "wallet.deposit");
  EXPECT_EQ(actionOf("ballot", "Start voting"), "nothing");
  EXPECT_EQ(actionOf("ballot", "Register as a candidate"), "nothing");
  EXPECT_EQ(actionOf("auction", "Reveal bid", "bid"), "nothing");
}

TEST(Meaning, NegationPromisesNothing) {
  for (StringRef text : {"Do not bid", "Don't cancel", "No pujar",
                         "Nicht bieten", "不要出价", "入札しない"})
    EXPECT_EQ(actionOf("auction", text), "nothing") << text.str();
  EXPECT_EQ(actionOf("ballot", "Vote no"), "voting.vote");
}

TEST(Meaning, ALoneVerbTakesItsObjectFromTheCode) {
  EXPECT_EQ(actionOf("ballot", "Add", "add voter"), "voting.register");
  EXPECT_EQ(actionOf("ballot", "Add", "add candidate"), "nothing");
  EXPECT_EQ(actionOf("bank", "Transfer", "set owner"), "nothing");
}

TEST(Meaning, TheCodeDoesNotOverruleTheText) {
  EXPECT_EQ(actionOf("auction", "Place bid", "cancel auction"), "auction.bid");
}

TEST(Meaning, ConfirmTakesItsMeaningFromItsForm) {
  Widget confirm = interpreted("auction", "Confirm", {"Amount", "Place a bid"});
  EXPECT_EQ(confirm.action, "auction.bid");
  EXPECT_TRUE(confirm.inferred);
  EXPECT_EQ(interpreted("auction", "Confirm", {"Nickname", "Profile"}).action,
            std::nullopt);
  EXPECT_EQ(interpreted("auction", "Surprise me", {"Place a bid"}).action,
            std::nullopt);
}

TEST(Meaning, ACommonVerbWithAnUnknownObjectIsAGuess) {
  EXPECT_TRUE(interpreted("auction", "Create ad").inferred);
  EXPECT_FALSE(interpreted("auction", "Create").inferred);
  EXPECT_FALSE(interpreted("auction", "Create my first auction").inferred);
}

TEST(Meaning, ReadsTheLabelsOfFields) {
  Interpreter interpreter(Spec::builtin());
  EXPECT_EQ(interpreter.fieldMeaning("End date"), "deadline");
  EXPECT_EQ(interpreter.fieldMeaning("截止时间"), "deadline");
  EXPECT_EQ(interpreter.fieldMeaning("startTime"), "start");
  EXPECT_EQ(interpreter.fieldMeaning("Starting price"), "price");
  EXPECT_EQ(interpreter.fieldMeaning("Ends after (days)"), "duration");
  EXPECT_EQ(interpreter.fieldMeaning("Funding goal"), "goal");
  EXPECT_EQ(interpreter.fieldMeaning("Description"), "");
}
