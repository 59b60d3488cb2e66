"""The words that clubs' sheets use, in the languages that Gamut knows. Spaces and accents are dropped."""

from .text import vocabulary

DATE = vocabulary(
    """
    date datetime timestamp playdate played playedon playedat dateplayed gamedate matchdate
    when datum spieldatum fecha data dato tarih paivamaara pvm paiva дата 日付 日時 対局日 日期 날짜
    dateandtime
    """
)
DAY = vocabulary("day tag jour dia giorno dag spieltag createdat created startedat utcdate")
YEAR = vocabulary("year yr yyyy y jahr annee ano anno jaar ar rok yil год 年 년")
MONTH = vocabulary("month mon mm m monat mois mes mese maand manad maned miesiac ay месяц 月 월")
DAY_OF_MONTH = DATE | vocabulary("day dayofmonth dd d tag jour dia giorno dag dzien gun день 日 일")
TIME = vocabulary("time starttime start utctime zeit uhrzeit heure hora ora tijd tid saat время 時刻 时间")
GAME = vocabulary(
    """
    game gamename boardgame gametitle gameplayed spiel jeu juego gioco jogo spel spil spill
    gra hra peli oyun игра ゲーム 游戏 게임
    """
)
HAND = vocabulary("hand deal")
MATCH = HAND | vocabulary("match play partie partida partita partij partia mecz hanchan 半荘 対局")
#: Over cells such as `Ana - Ben`.
FIXTURE = MATCH | vocabulary(
    "fixture matchup pairing players teams opponents duel begegnung paarung rencontre partido incontro"
)
MARGIN = vocabulary("margin spread diff difference differenz ecart diferencia scarto verschil gd")
NUMBER = vocabulary("id no nr num number nummer numero # nº index uuid sayisi номер 番号")
GROUP = vocabulary(
    """
    round roundno roundnumber rd table tableno tablenumber board session sessionid sessionno event tournament
    runde tisch brett ronde ronda mesa turno tavolo tafel masa тур стол 卓 回戦
    """
)
VARIANT = vocabulary("variant variante")
PLAYER = vocabulary(
    """
    player players playername name spieler spielerin spielername teilnehmer joueur joueuse
    nom jugador nombre giocatore nome jogador speler naam spelare spiller navn namn gracz
    zawodnik hrac pelaaja oyuncu isim игрок имя プレイヤー 名前 氏名 玩家 姓名 선수 이름 participant
    participants username member person competitor
    """
)
FIRST_NAME = vocabulary("firstname forename givenname vorname prenom voornaam")
SURNAME = vocabulary("lastname surname familyname nachname apellido apellidos cognome achternaam")
SCORE = vocabulary(
    """
    score scores points point pts vp vps victorypoints punkte pkt siegpunkte puntos
    puntuacion punti punteggio pontos pontuacao punten poang poeng punkty body pisteet puan
    skor очки счет 点数 得点 スコア 素点 分数 得分 점수 goals tore buts goles
    """
)
TOTAL = vocabulary(
    """
    total totals totalscore totalpoints finalscore finalpoints sum summe gesamt gesamtpunkte
    totaal totale totalt suma somme toplam yhteensa итого всего 合計 合计 総合 합계 subtotal
    grandtotal
    """
)
SUMMARY = TOTAL | vocabulary("average avg mean durchschnitt schnitt moyenne promedio media 平均 wins max min")
RANK = vocabulary(
    """
    rank ranking place placing placement finish finished finishingposition finalposition
    finalrank standing platz platzierung rang classement puesto lugar posto colocacao plaats
    plats plass placering miejsce poradi sija sijoitus siralama место 順位 着順 名次 排名 순위
    """
)
POSITION = vocabulary("position pos posicion posizione posicao sira")
SEAT = vocabulary(
    """
    seat seatno seatnumber seatorder turnorder playerorder playorder startposition
    startingposition startorder sitz sitzplatz reihenfolge siege asiento 席 座位
    """
)
TEAM = vocabulary("team mannschaft equipe equipo squadra takim команда チーム")
WINNER = vocabulary(
    """
    winner winners won win iswinner victor champion winningplayer whowon wonby sieger
    gewinner gewonnen gagnant vainqueur ganador vincitore vencedor winnaar vinnare vinder
    vinner zwyciezca vitez voittaja kazanan победитель 勝者 胜者 승자
    """
)
LOSER = vocabulary(
    """
    loser losers looser losingplayer wholost others otherplayers verlierer perdant perdedor
    perdente verliezer forlorare taber taper przegrany haviaja kaybeden проигравший 敗者 负者 패자
    """
)
RESULT = vocabulary(
    """
    result results outcome ergebnis resultat resultado risultato uitslag wynik vysledek
    tulos sonuc результат 結果
    """
)
TALLY = vocabulary("wins games sets frames legs siege satze")
SET = vocabulary("set satz manche")
WHITE = vocabulary(
    "white weiss blanc blancs blancas bianco brancas wit vit hvid hvit biale valkea beyaz белые 白"
)
BLACK = vocabulary(
    "black schwarz noir noirs negras nero pretas zwart svart sort czarne musta siyah черные 黒 黑"
)
HOME = vocabulary("home heim domicile local casa thuis hemma challenger attacker 先手")
AWAY = vocabulary("away gast visitor exterieur visitante ospite uit borta challenged defender 後手")
OPPONENT = vocabulary(
    "opponent opp versus against gegner adversaire rival oponente avversario tegenstander соперник"
)
ORDINALS = [
    vocabulary(words)
    for words in (
        "first gold erster erste premier primero primo eerste birinci",
        "second silver runnerup zweiter zweite deuxieme segundo secondo tweede ikinci",
        "third bronze dritter dritte troisieme tercero terzo derde ucuncu",
        "fourth vierter vierte quatrieme cuarto quarto vierde dorduncu",
        "fifth funfter cinquieme quinto vijfde",
        "sixth sechster sixieme sexto sesto zesde",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
    )
]
WINDS = [vocabulary(words) for words in ("east 東 東家", "south 南 南家", "west 西 西家", "north 北 北家")]
COLOURS = vocabulary(
    """
    red blue green yellow orange purple rot blau grun gelb rouge bleu vert jaune rojo azul verde rosso blu
    rood blauw left right links rechts us them we they wir sie ns ew
    """
)
WINNING = WINNER | vocabulary("winning gagnants ganadores winnaars")
LOSING = LOSER | vocabulary("losing lose lost loss perdants perdedores verliezers")
PAIR = TEAM | vocabulary("teams side pair pairing couple duo paar doppel paire pareja coppia dupla lag")
PARTNER = vocabulary(
    "partner partners teammate mate ally with partnerin partenaire companero compagno parceiro maat"
)
#: Where one of a side stands.
MEMBER = vocabulary(
    """
    offense offence off attack attacker att forward striker front defense defence def defender back goalie
    keeper goalkeeper sturm angriff abwehr vorne hinten attaque attaquant defenseur captain spymaster left
    right links rechts
    """
)
ROLE = vocabulary(
    """
    role faction character corporation corp civ civilization civilisation rolle fraktion volk faccion
    fazione personnage personaje army
    """
)
#: The parts that players take, where a sheet has a column of names under each.
PARTS = vocabulary(
    """
    corp runner axis allies attacker defender shadow fellowship empire rebels rebellion usa ussr hunter
    hunted good evil light dark
    """
)
CATEGORY = vocabulary("category categories item phase scoring kategorie wertung categorie categoria")
PROFIT = vocabulary("profit net gain gains pnl pl profitloss winloss netprofit netresult gewinn saldo bilanz")
PAID_OUT = vocabulary(
    "cashout cashedout payout winnings prize prizemoney moneywon amountwon earnings out auszahlung"
)
PAID_IN = vocabulary("buyin buyins totalbuyin rebuy rebuys addon stake paidin in einsatz")
#: People who are named beside a match without playing in it.
BYSTANDER = vocabulary(
    """
    referee ref umpire arbiter judge scorer scorekeeper witness host hosted dealer organiser organizer owner
    by reporter submitter author email teacher mvp schiedsrichter gastgeber geber arbitre arbitro
    """
)
#: A heading with one of these words is about the match, and is never a player's name.
NOT_A_NAME = (
    SUMMARY
    | RANK
    | PLAYER
    | GAME
    | TIME
    | NUMBER
    | GROUP
    | vocabulary(
        """
        note notes comment comments remarks memo location venue where host duration length minutes
        mins year month week weekday season rounds turns moves elo rating count check diff
        difference margin spread pot buyin expansion expansions map unnamed column games bemerkung
        bemerkungen kommentar notiz ort dauer jahr monat lieu duree commentaire notas duracion メモ 備考
        場所 highest lowest stake stakes einsatz longest largest most dice rolls bonus running
        cumulative cum streak delta change before after age level seed handicap scenario city
        country club school colour color opening
        """
    )
) - vocabulary("max min")
#: What clubs count or measure on the night.
MEASURES = vocabulary(
    """
    temperature temp temperatur temperatura degrees weather wetter humidity attendance attendees spectators
    audience hours seconds complexity difficulty weight enjoyment cost costs price fee fees kitty rake beers
    drinks pizzas snacks wind rain rainfall snow pressure noise guests visitors people headcount bottles
    budget spent donations distance par gens generations
    """
)
UNITS = vocabulary("mm cm km kg mph kmh hpa db hrs secs pct percent eur usd gbp")
#: These mean something as headings, but over a column of scores they are somebody's name.
GIVEN_NAMES = vocabulary("dag dia drew elo masa ora ronda sira tore victor win won")

YES = vocabulary("1 1.0 true yes y x ✓ ✔ * ja j oui si sim evet да wahr vrai")
NO = vocabulary("0 0.0 false no n - nein non nee hayir нет falsch faux") | {""}
#: Under a player's name, beside a winner, these say that they played.
TICKS = YES - {"1", "1.0"}
WON = WINNER | vocabulary("w victory sieg victoire victoria 勝 勝ち ○")
LOST = LOSER | vocabulary("l loss lost lose defeat niederlage verloren defaite derrota 負 負け ●")
DRAWN = vocabulary(
    """
    d draw drawn drew tie tied = remis remise unentschieden nul nulle empate tablas patta
    jigo ничья 引き分け
    """
)
UNFINISHED = vocabulary("dnf dq dsq ret last")
#: Said of a match that was not played.
CALLED_OFF = vocabulary(
    """
    cancelled canceled postponed abandoned aborted annulled voided unplayed notplayed abgesagt abgebrochen
    ausgefallen storniert annule annulee cancelado cancelada anulado anulada annullato annullata afgelast
    geannuleerd отменен отменена 中止 取消 취소
    """
)
#: A player might go by one of these, so they count only in a column that is about cancelling.
CANCELLED = CALLED_OFF | vocabulary("deleted removed void invalid undone geloscht ungultig supprime")
STATUS = vocabulary("status state matchstatus gamestatus statut estado stato статус")
BYE = vocabulary("bye spielfrei freilos exempt")
