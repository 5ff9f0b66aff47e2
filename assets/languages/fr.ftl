# French, translated by a language model. No French speaker has checked it.

## Menus

new-game = Nouvelle partie
continue = Continuer
levels = Niveaux
settings = Réglages
quit = Quitter
colour-blind-markers = Repères pour daltoniens
voices = Voix
aim-sensitivity = Sensibilité en visée
hold = Maintenir
killed-by = TUÉ PAR
cause = CAUSE
why = POURQUOI
yourself = vous-même
fall = chute
bullet = balle
blast = explosion
melee = coup
hazard = danger
grunt = soldat
basic = recrue
brawler = cogneur
heavy = lourd
sniper = tireur d’élite
turret = tourelle
drone = drone
wave = VAGUE
lives = VIES
score = SCORE
best = RECORD
wave-name = Vague { $name }
co-op = Coopération
host = Héberger
join = Rejoindre
name = Nom
address = Adresse
code = Code
play = Jouer
disconnect = Se déconnecter
connecting = Connexion
cancel = Annuler
ping = Signaler
name-has-joined = { $name } a rejoint la partie
name-has-left = { $name } a quitté la partie
everyone-is-down = Tout le monde est à terre
you-are-down-a-friend-can-b893 = Vous êtes à terre. Un ami peut vous relever
paused = Pause
resume = Reprendre
save = Sauvegarder
load = Charger
restart-the-level = Recommencer le niveau
title-screen = Écran titre
you-died = Vous êtes mort
failed = Échec
try-again = Réessayer
complete = Terminé
play-again = Rejouer
back = Retour
time = Temps
kills = Éliminations
alarms = Alarmes
accuracy = Précision
no-shots = Aucun tir
slot-number = Emplacement { $number }
quick = Rapide
checkpoint = Point de contrôle
interrupted = Interrompue
empty = Vide
just-now = À l'instant
count-min-ago = Il y a { $count } min
count-hours-ago = Il y a { $count } heures
count-days-ago = Il y a { $count } jours
saved-name = Sauvegardé : { $name }
building-the-level = Construction du niveau
finding-the-cover = Repérage des abris
lighting-the-level = Éclairage du niveau
baking-light = Calcul de la lumière
the-key-left-of-1-opens-62d5 = La touche à gauche de 1 ouvre la console. Essayez-y ai_debug 1, pour voir ce que pensent les PNJ.
the-game-is-drawn-without-a-f91c = Le jeu est affiché sans carte graphique, par { $name }, et sera lent.

## Settings

name-of-this-language = Français
language = Langue
game = Jeu
video = Vidéo
sound = Son
controls = Commandes
keys = Touches
off = Non
on = Oui
difficulty = Difficulté
easy = Facile
normal = Normal
hard = Difficile
captions = Sous-titres
interface-size = Taille de l'interface
bob = Balancement
shake = Secousses
window = Affichage
windowed = Fenêtré
full-screen = Plein écran
vsync = Synchro verticale
quality = Qualité
low = Basse
medium = Moyenne
high = Haute
render-scale = Échelle de rendu
field-of-view = Champ de vision
volume = Volume
music = Musique
mouse-sensitivity = Sensibilité de la souris
stick-sensitivity = Sensibilité du stick
invert-looking = Inverser la visée

## Keys

forward = Avancer
backward = Reculer
left = Gauche
right = Droite
jump = Sauter
crouch = S'accroupir
sprint = Courir
fire = Tirer
aim = Viser
reload = Recharger
grenade = Grenade
next-grenade = Grenade suivante
strike = Frapper
use = Utiliser
give-an-order = Donner un ordre
weapon-slot-names = Arme { $slot } : { $names }
next-weapon = Arme suivante
last-weapon = Arme précédente
holster = Rengainer
quick-save = Sauvegarde rapide
quick-load = Chargement rapide
restore-the-defaults = Rétablir les touches
press-a-key = Appuyez sur une touche
left-click = Clic gauche
right-click = Clic droit
wheel-up = Molette haut
wheel-down = Molette bas
left-stick = Stick gauche
pad-a = Manette A
pad-b = Manette B
pad-x = Manette X
pad-y = Manette Y
pad-lb = Manette LB
pad-rb = Manette RB
pad-lt = Manette LT
pad-rt = Manette RT
pad-ls = Manette LS
pad-rs = Manette RS
pad-up = Manette haut
pad-down = Manette bas
pad-left = Manette gauche
pad-right = Manette droite
pad-select = Manette sélection
space = Espace
shift = Maj
ctrl = Ctrl
enter = Entrée

## The HUD

health = Santé
reloading = Rechargement
hostiles = Ennemis
area-clear = Zone dégagée
down = À terre
fighting = Combat
holding = En position
sneaking = Furtif
following = Vous suit
follow-me = Suivez-moi
hold-here = Restez ici
open-fire = Ouvrez le feu
go-there = Allez là-bas
hold-use-to-revive = Maintenez { $use } pour ranimer
hold-use = Maintenez { $use }
use-close = { $use } Fermer
open = Ouvrir
close = Fermer
press = Appuyer
read = Lire
it-is-locked = C'est verrouillé
you-have-the-name = Vous avez : { $name }
you-have-the-name-key = Vous avez la clé { $name }
you-need-the-name-key = Il vous faut la clé { $name }
you-found-a-secret-area_ = Vous avez trouvé un passage secret !
silver = d'argent
gold = d'or

## Barks, maps and data files

a-boss = UN BOSS
a-boss-its-mind-is-assets-57c4 = UN BOSS
    Son esprit est assets/trees/boss.ron. À mi-santé, il sort un lance-roquettes
    et émet une sortie, qui réveille son garde.
a-sniper-watches-from-the-tower-7f5a = Un tireur d'élite guette depuis la tour.
    Bougez dès que vous voyez son rayon
a-solid-prop-model = Un prop_model solide
a-trigger-once = Un trigger_once
above-us_ = Au-dessus de nous !
after-you_ = Après toi.
alarm = ALARME
alarm-raised-the-rooms-ahead-will-d799 = Alarme donnée. Les prochaines salles vous attendront
all-quiet-now_ = Tout est calme.
all-together-now_ = Tous ensemble, maintenant !
all-units-respond_ = À toutes les unités, répondez !
area-clear_ = Zone dégagée.
arena = Arène
armour-breached_ = Blindage percé !
attack-fires-aim-aims-and-reload-07aa = { $attack } tire, { $aim } vise et { $reload } recharge.
    Les coups de feu portent loin
back-on-my-feet_ = Je suis debout.
back-to-my-post_ = Je retourne à mon poste.
battlefield = Champ de bataille
beat-both-waves = Repoussez les deux vagues
behaviour-trees = ARBRES DE COMPORTEMENT
behaviour-trees-the-brawler-s-mind-7bc8 = ARBRES DE COMPORTEMENT
    L'esprit du cogneur est assets/trees/brawler.ron.
    ai_debug montre la branche en cours.
behind-the-crates_ = Derrière les caisses !
behind-the-door_ = Derrière la porte !
behind-the-wall_ = Derrière le mur !
behind-you_ = Derrière toi !
below-us_ = En dessous de nous !
blue = bleue
call-the-guards_ = Appelez les gardes !
calling-it-in_ = Je préviens les autres !
can-t-get-up_ = Je ne peux pas me relever !
catch-this_ = Attrape ça !
catching-up_ = J'arrive.
change-of-level = CHANGEMENT DE NIVEAU
change-of-level-the-pad-leads-f8db = CHANGEMENT DE NIVEAU
    La dalle mène à l'arène, avec votre santé, vos armes et votre compagnon.
changing-magazine_ = Je change de chargeur !
checking-over-here_ = Je vérifie par ici.
circling-round_ = Je fais le tour !
civilians = CIVILS
civilians-when-one-sees-you-it-8385 = CIVILS
    Quand l'un d'eux vous voit, il donne l'alarme, s'enfuit et se cache.
cloak = Camouflage
closing-in_ = Je me rapproche !
come-back-for-me_ = Reviens me chercher !
come-here_ = Viens ici !
come-out_ = Sors de là !
coming-along_ = Je te suis.
coming-at-their-side_ = Je les prends de côté !
coming-to-help_ = J'arrive en renfort.
companions = COMPAGNONS
companions-the-button-wakes-one-it-1c3c = COMPAGNONS
    Le bouton en réveille un. Il vous suit, même au niveau suivant, et se faufile quand vous vous accroupissez.
    Q l'envoie là où vous visez au sol, ou bien le fait attendre ou suivre.
company-dead-ahead_ = Du monde, droit devant !
confirmed-moving-in_ = Confirmé. J'y vais.
contact_ = Contact !
copy-engaging_ = Reçu. J'engage.
count-one = Compter un
cover-s-no-good_ = Mon abri ne vaut rien !
covering-fire_ = Tir de couverture !
covering-you_ = Je te couvre !
covering_ = Je couvre !
cross-the-yard-and-shut-off-7c4a = Traversez la cour et coupez le brouilleur du hangar
crouch-to-move-silently-melee-from-bc2f = Accroupissez-vous pour avancer sans bruit.
    { $melee } par derrière tue en silence
damage-and-pickups = DÉGÂTS ET BONUS
damage-and-pickups-each-cell-lasts-2f2a = DÉGÂTS ET BONUS
    Chaque cellule dure une demi-minute. Avec le blindage, le feu ne fait rien.
    La tourelle résiste aux balles, sauf dans le boîtier de son dos.
decoy = leurre
did-you-hear-that_ = Vous avez entendu ?
don-t-shoot_ = Ne tirez pas !
doors = PORTES
doors-the-bystander-opens-the-first-a051 = PORTES
    Le passant ouvre la première. Il faut la clé, le bouton et un tir pour les autres.
duck-crouches = { $duck } pour s'accroupir
easy-we-re-not-alone_ = Doucement. On n'est pas seuls.
encounters = AFFRONTEMENTS
encounters-the-button-saves-a-checkpoint-e584 = AFFRONTEMENTS
    Le bouton crée un point de contrôle et lance maps/sandbox_waves.ron :
    une patrouille et deux vagues, de derrière les écrans, en musique.
enemy-spotted_ = Ennemi repéré !
enough-of-this_ = Ça suffit !
exposed-moving_ = À découvert ! Je bouge !
falling-back_ = Je me replie !
falling-in_ = Je reprends ma place.
fight = Combattre
fire-in-the-hole_ = Ça va sauter !
flags = OPTIONS
flags-back-in-and-the-first-7840 = OPTIONS
    Entrez à reculons : le premier garde attend que vous le regardiez.
    Le myope a long_visibility. Le promeneur n'est jamais endormi.
flanking_ = Je contourne !
flushing-them-out_ = Je les déloge !
forward-moveleft-back-moveright-move-and-c29a = { $forward } { $moveleft } { $back } { $moveright } pour se déplacer, { $speed } pour courir
found-a-body_ = Un corps, ici !
frag = explosive
free-wren-and-finch-from-the-9fb4 = Libérez Wren et Finch des cellules
fresh-magazine_ = Chargeur neuf !
friendly-down_ = Allié à terre !
get-away-from-it_ = Éloignez-vous !
get-back_ = Arrière !
get-clear_ = Dégagez !
get-into-the-station = Entrez dans la station
get-out-of-the-open_ = Ne restez pas à découvert !
getting-an-angle_ = Je cherche un angle !
getting-closer_ = Je m'approche !
give-me-a-moment_ = Laisse-moi un instant !
giving-ground_ = Je recule !
go-go-go_ = Allez, allez, allez !
go-i-ll-cover_ = Vas-y, je couvre !
go-on-without-me_ = Continue sans moi.
going-in_ = On entre !
going-round-the-back_ = Je passe par derrière !
going-round-the-side_ = Je passe par le côté !
going_ = J'y vais.
gone-for-now_ = Disparu. Pour l'instant.
good-as-new-nearly_ = Comme neuf. Ou presque.
got-you-now_ = Je te tiens !
grenade-move_ = Grenade ! Bouge !
grenade-out_ = Grenade lancée !
grenade-throws-a-grenade = { $grenade } lance une grenade
grenade_ = Grenade !
grenades = GRENADES
grenades-nextgrenade-chooses-and-grenade-throws-36b9 = GRENADES
    { $nextgrenade } choisit, et { $grenade } lance.
    La fumée aveugle le garde, et un leurre l'éloigne.
guard-there-your-call_ = Un garde. À toi de voir.
gunfire-stay-sharp_ = Des tirs ! Restez vigilants !
halt-you-are-not-meant-to-2797 = Halte ! Vous n'avez rien à faire ici.
haste = Célérité
heading-over_ = J'y file.
hello_ = Il y a quelqu'un ?
help-me-up_ = Aide-moi à me relever !
here-i-come_ = J'arrive !
here-it-comes_ = La voilà !
hiding-are-we_ = On se cache ?
hm_ = Hein ?
hold-still_ = Ne bouge plus !
hold-the-relay-until-the-message-be95 = Tenez le relais jusqu'à l'envoi du message
holding-here_ = Je reste ici.
hostile-ahead_ = Ennemi devant !
hostile-at-your-back_ = Ennemi dans ton dos !
hostile-left_ = Ennemi à gauche !
hostile-right_ = Ennemi à droite !
hot-hot_ = Ça brûle !
hurts = Blesse
i-can-t-follow-you-there_ = Je ne peux pas te suivre là.
i-can-t-get-there_ = Je ne peux pas y aller.
i-can-t-see-them_ = Je ne les vois plus.
i-can-t-stay-here_ = Je ne peux pas rester là !
i-have-them-pinned_ = Je les cloue sur place !
i-have-you-covered_ = Je te protège !
i-hear-you_ = Je t'entends.
i-heard-something_ = J'ai entendu quelque chose.
i-ll-come-with-you_ = Je viens avec toi.
i-ll-keep-them-busy_ = Je les occupe !
i-ll-look-this-way_ = Je regarde par là.
i-ll-stay-put_ = Je ne bouge pas.
i-ll-take-the-other-way_ = Je prends l'autre entrée !
i-ll-wait-here_ = J'attends ici.
i-m-down_ = Je suis à terre !
i-m-dry_ = Je suis à sec !
i-m-getting-shot-here_ = On me canarde !
i-m-going-after-them_ = Je vais les chercher !
i-m-hit_ = Je suis touché !
i-m-sweeping-the-area_ = Je ratisse la zone.
i-need-a-hand-here_ = Un coup de main, vite !
i-need-a-second_ = Il me faut une seconde !
i-need-to-get-away_ = Il faut que je décroche !
i-only-work-here_ = Je ne fais que travailler ici !
i-owe-you-one_ = Je te revaudrai ça.
i-see-one-holding-fire_ = J'en vois un. Je ne tire pas.
i-see-them_ = Je les vois !
i-think-that-s-it_ = Je crois que c'est fini.
i-ve-got-you_ = Je suis là !
in-front-of-us_ = Devant nous !
in-my-sights_ = Dans mon viseur.
inputs-signals-and-barks = ENTRÉES, SIGNAUX ET RÉPLIQUES
inputs-signals-and-barks-each-button-8add = ENTRÉES, SIGNAUX ET RÉPLIQUES
    Chaque bouton envoie une entrée au passant.
intruder-spotted_ = Intrus repéré !
is-someone-there_ = Qui est là ?
it-s-a-trap-wait-here_ = C'est un piège ! Attendez ici !
jump-jumps = { $jump } pour sauter
keep-away-from-me_ = Ne m'approche pas !
keeping-their-head-down_ = Je les force à se baisser !
kill = Kill
launcher = lance-roquettes
laying-down-fire_ = Tir de barrage !
lead-on_ = Passe devant.
leave-me-alone_ = Laissez-moi !
left-side_ = Côté gauche !
let-them-come-to-us_ = Laissons-les venir.
lifts-drops-and-trains = ASCENSEURS, SAUTS ET TRAINS
lifts-drops-and-trains-the-bystander-7764 = ASCENSEURS, SAUTS ET TRAINS
    La ronde du passant monte par l'ascenseur et redescend par le bord.
lining-up_ = J'ajuste.
live-grenade_ = Grenade amorcée !
loading_ = Je charge !
logic-and-props = LOGIQUE ET OBJETS
logic-and-props-three-presses-fill-3d96 = LOGIQUE ET OBJETS
    Trois appuis remplissent un compteur, qui retire le mur, lance le bourdonnement et lève un drapeau.
long-range-fire_ = Tir à longue portée !
look-out_ = Attention !
looks-quiet_ = Ça a l'air calme.
lost-them_ = Je les ai perdus.
magazine-empty_ = Chargeur vide !
message-15-sent-movement-to-the-3b39 = Message envoyé à 15 %. Du mouvement au sud
message-30-sent-they-are-behind-ae82 = Message envoyé à 30 %. Ils sont derrière vous, à l'est
message-50-sent-heavies-to-the-d0f9 = Message envoyé à 50 %. Des lourds au nord
message-70-sent-something-fast-is-44ad = Message envoyé à 70 %. Quelque chose de rapide approche
message-85-sent-they-are-on-fa55 = Message envoyé à 85 %. Ils sont de tous les côtés
message-received_ = Message reçu.
mine_ = À moi !
move-i-ve-got-them_ = Avance, je les tiens !
move-move_ = Bougez, bougez !
moveto = MoveTo
moving-there_ = Je m'y rends.
moving-up_ = J'avance !
nearly-with-you_ = J'y suis presque.
needs-the-button = Il faut le bouton
needs-the-key = Il faut la clé
no-more-running_ = Fini de courir !
no-visual-searching_ = Rien en vue. Je cherche.
no-way-through_ = Ça ne passe pas.
nobody-walks-alone_ = Personne ne circule seul.
noise-checking_ = Du bruit. Je vérifie.
not-fair_ = C'est pas juste !
not-moving_ = Je reste en place.
not-through-that-door_ = Pas par cette porte !
nothing-here_ = Rien ici.
nothing-moving_ = Rien ne bouge.
on-it_ = Je m'en occupe.
on-my-way_ = En route.
on-the-high-ground_ = Sur la hauteur !
on-the-lower-level_ = Au niveau inférieur !
on-your-left_ = Sur ta gauche !
on-your-right_ = Sur ta droite !
one-in-front-of-you_ = Un devant toi !
one-of-ours-destroyed_ = Un des nôtres. Détruit.
opening-fire_ = J'ouvre le feu !
opens-for-anyone = S'ouvre pour tous
order-sends-your-companions-or-holds-c67c = { $order } envoie vos compagnons, ou les retient.
    Ils se faufilent avec vous. Maintenez { $use } pour en ranimer un
other-side-of-that-door_ = De l'autre côté de la porte !
other-side-of-that-wall_ = De l'autre côté du mur !
over-here-quickly_ = Par ici, vite !
overcharge = Surcharge
patrols-and-wandering = RONDES ET ERRANCE
patrols-and-wandering-one-walks-the-f450 = RONDES ET ERRANCE
    L'un suit les path_corner et s'arrête à deux d'entre eux. L'autre erre.
pistol = pistolet
plating = Blindage
projectiles = PROJECTILES
projectiles-take-the-launcher-those-who-da39 = PROJECTILES
    Prenez le lance-roquettes. Ceux qui voient venir une roquette s'écartent.
    Le bouton tourne contre vous un soldat qui en a un aussi.
pulling-out_ = Je décroche !
pushing-forward_ = En avant !
raising-the-alarm_ = Je donne l'alarme !
reloading-cover-me_ = Je recharge, couvre-moi !
reloading_ = Je recharge !
requesting-backup_ = Je demande des renforts !
reset-the-far-dish = Réinitialisez l'antenne éloignée
reset-the-near-dish = Réinitialisez l'antenne proche
restore-the-power = Rétablissez le courant
retake-the-pad-and-board-the-bd22 = Reprenez la piste et montez à bord
rifle = fusil
right-away_ = Tout de suite.
right-behind-you_ = Juste derrière toi.
right-side_ = Côté droit !
round-the-corner_ = Derrière l'angle !
run-for-it_ = Courez !
run-the-script = Lancer le script
rush-them_ = Foncez !
sandbox = Bac à sable
sandbox-each-bay-shows-one-thing-2680 = BAC À SABLE
    Chaque salle montre une chose, et dort jusqu'à votre entrée. Marchez contre un bouton pour l'enfoncer.
    Ouvrez la console avec la touche à gauche de 1, et essayez :
    ai_debug 1    ai_debug_zones 1    god 1    ai_notarget 1    restart
say-the-word_ = Tu n'as qu'un mot à dire.
scripted-sequences = SÉQUENCES SCRIPTÉES
scripted-sequences-the-guard-is-blind-e053 = SÉQUENCES SCRIPTÉES
    Le garde ne vous voit pas tant que le bouton n'a pas lancé son script.
sealant = Étanchéité
senses = SENS
senses-the-guard-has-its-back-a35e = SENS
    Le garde vous tourne le dos. Courez, il vous entend ; accroupi, non.
    Il voit à travers la vitre, pas la caisse. Cachez-vous, il cherche.
setfaction-grunts = SetFaction grunts
shift-log-the-door-sticks-again-9f60 = REGISTRE

    La porte coince encore. Poussez-la à la main.
    Maintenez le bouton pour le remonter.
shoot-it = Tirez dessus
shooter-in-the-distance_ = Tireur au loin !
shotgun = fusil à pompe
shots-fired_ = Des coups de feu !
signal-bark-clear = Signal bark_clear
signal-lost-unit-down_ = Signal perdu. Unité hors service !
sleep-states-1-to-3 = ÉTATS DE SOMMEIL 1 À 3
sleep-states-1-to-3-one-af3c = ÉTATS DE SOMMEIL 1 À 3
    L'un s'éveille s'il a vue sur vous, l'un quand vous le voyez, l'un à moins de 128 unités,
    et une escouade par le bouton. ai_debug signale les dormeurs.
sleep-states-4-and-5 = ÉTATS DE SOMMEIL 4 ET 5
sleep-states-4-and-5-these-0088 = ÉTATS DE SOMMEIL 4 ET 5
    Ces deux-là dorment dès que vous sortez de leur vue, puis reprennent.
sleep-then-wake = Sleep, puis Wake
sleepers-hear-the-war = LES DORMEURS ENTENDENT LA GUERRE
sleepers-hear-the-war-fire-a-bb11 = LES DORMEURS ENTENDENT LA GUERRE
    Tirez avec une arme bruyante dans le couloir avant d'entrer : ils viennent voir, s'abritent ou s'embusquent.
slow-down-a-bit_ = Ralentis un peu !
smg = mitraillette
smoke = fumigène
somebody-did-this_ = Quelqu'un a fait ça !
somebody-help_ = À l'aide !
someone-is-here_ = Il y a quelqu'un ici.
someone-is-shooting_ = Quelqu'un tire !
something-is-wrong-searching_ = Quelque chose cloche. Je fouille.
something-moved_ = Quelque chose a bougé.
sound-the-alarm_ = Donnez l'alarme !
splitting-off_ = Je me détache.
spreading-out_ = On se disperse.
squads-and-factions = ESCOUADES ET FACTIONS
squads-and-factions-the-button-wakes-7544 = ESCOUADES ET FACTIONS
    Le bouton réveille deux escouades qui se détestent.
    ai_debug montre leurs liens et leurs rôles.
stack-up_ = En colonne !
standing-by_ = Je me tiens prête.
standing-down_ = Fin d'alerte.
start = Démarrer
start-or-stop = Marche ou arrêt
start-the-uplink = Lancez la liaison
stay-close-to-me_ = Reste près de moi.
straight-ahead_ = Droit devant !
suppressing_ = Tir de suppression !
swapping-magazines_ = Je change de chargeur !
take-cover_ = À couvert !
take-your-time_ = Prends ton temps !
taking-damage_ = Je subis des dégâts !
taking-fire_ = On me tire dessus !
taking-ground_ = Je gagne du terrain !
taking-hits_ = J'encaisse !
taking-the-long-way-round_ = Je fais le grand tour !
taking-the-shot_ = Je tire.
taking-this-side_ = Je prends ce côté.
target-in-sight_ = Cible en vue !
teleports = Téléporte
that-one-hurt_ = Celle-là a fait mal !
that-s-all-i-can-see_ = Je n'en vois pas d'autres.
that-s-no-accident_ = Ce n'est pas un hasard.
that-s-out-of-my-reach_ = C'est hors de ma portée.
that-stung_ = Ça pique !
that-was-gunfire_ = C'étaient des tirs !
the-bus = LE BUS
the-bus-take-the-silenced-pistol-cb21 = LE BUS
    Prenez le pistolet silencieux et abattez le garde par derrière. Quand la ronde le trouve,
    elle publie alarm, et un logic_relay qui l'écoute vous le dit.
the-foreman = Le contremaître
the-pistol-is-silenced-and-kills-4b98 = Le pistolet est silencieux, et tue d'une balle dans la tête
the-relay = Le relais
the-shield-recharges-while-you-are-2437 = Le bouclier se recharge tant que vous n'êtes pas touché
the-waves-are-over = Les vagues sont terminées
the-yellow-line-is-the-quiet-e1e2 = La ligne jaune est la voie discrète.
    Un corps découvert déclenche l'alarme
there-s-a-unit-down-here_ = Une unité à terre, ici !
there-s-another-way-in_ = Il y a une autre entrée !
there-they-are_ = Les voilà !
they-are-coming = Ils arrivent
they-got-one-of-us_ = Ils ont eu l'un des nôtres !
they-have-an-angle-on-me_ = Ils m'ont en ligne de mire !
they-haven-t-fired-yet_ = Ils n'ont pas encore tiré.
they-hit-me_ = Ils m'ont touché !
they-re-a-long-way-out_ = Ils sont très loin !
they-re-at-the-door_ = Ils sont à la porte !
they-re-behind-us_ = Ils sont derrière nous !
they-re-by-that-crate_ = Ils sont près de cette caisse !
they-re-camping-the-door_ = Ils campent à la porte !
they-re-down-there_ = Ils sont en bas !
they-re-on-top-of-me_ = Ils sont sur moi !
they-re-up-there_ = Ils sont là-haut !
they-slipped-away_ = Ils ont filé.
they-ve-got-my-range_ = Ils m'ont ajusté !
things-that-turn = CE QUI TOURNE
things-that-turn-the-bystander-swings-393a = CE QUI TOURNE
    Le passant pousse la porte. Le ventilateur arrête les balles et la vue.
    Le bouton lance le plateau tournant.
this-isn-t-working_ = Ça ne marche pas !
three_ = Trois !
throwing-one_ = J'en lance une !
throws = Projette
time-to-finish-it_ = Il est temps d'en finir !
to-the-left_ = À gauche !
to-the-right_ = À droite !
toggle = Toggle
too-close_ = Trop près !
turn-round_ = Retourne-toi !
turrets-and-drones = TOURELLES ET DRONES
turrets-and-drones-the-button-arms-9b68 = TOURELLES ET DRONES
    Le bouton arme une tourelle au sol, au mur et au plafond,
    et un drone, qui passe le mur et appelle son escouade.
uh-oh_ = Oh oh.
understood_ = Compris.
unit-down_ = Unité hors service !
unlock-the-relay-from-the-control-11bb = Déverrouillez le relais depuis la salle de contrôle
using = UTILISER
using-look-at-the-note-the-b15d = UTILISER
    Regardez la note, la porte ou le bouton, et appuyez sur { $use }.
    Le bouton doit être maintenu.
volumes = VOLUMES
volumes-a-pad-that-throws-a-79c5 = VOLUMES
    Une dalle qui projette, un téléporteur, un trigger_hurt et de la lave.
wait-for-me_ = Attends-moi !
wait-i-m-coming_ = Attends, j'arrive.
waiting-on-you_ = J'attends ton signal.
wake = Réveiller
wake-the-sergeant = Réveiller le sergent
wakeradius-128 = wakeradius 128
watch-that-door_ = Surveillez cette porte.
watch-the-crates_ = Surveillez les caisses !
watch-your-back_ = Surveille tes arrières !
watch-your-left_ = Attention à gauche !
watch-your-right_ = Attention à droite !
we-can-wait_ = On peut attendre.
we-have-a-casualty_ = Nous avons une perte !
we-lost-one_ = On en a perdu un !
we-patrol-in-pairs_ = On patrouille par deux.
weapons = ARMES
weapons-four-guns-grenades-g-a-b73e = ARMES
    Quatre armes, des grenades (G), un coup (V) et des barils.
    Les mannequins ne peuvent ni bouger ni tirer.
weapons-free_ = Feu à volonté !
what-was-that_ = C'était quoi, ça ?
where-did-they-go_ = Où sont-ils passés ?
who-is-there_ = Qui est là ?
who-s-there_ = Qui va là ?
wind-it = Remonter
with-pleasure_ = Avec plaisir !
with-you_ = Avec toi.
wound-up = Remonté
zones = ZONES
zones-this-zone-lists-the-bay-c5a4 = ZONES
    Cette zone cite la salle d'en face, qui s'éveille bien que vous ne la voyiez pas.
    Suivez le compte avec ai_debug_zones 1.
flashlight = Lampe torche
what-s-that-light_ = C'est quoi, cette lumière ?
that-s-a-torch_ = C'est une lampe torche.
whose-beam-is-that_ = À qui est ce faisceau ?
who-turned-that-off_ = Qui a éteint ?
the-lights-are-out_ = La lumière s'est éteinte.
why-is-it-dark_ = Pourquoi fait-il noir ?
let-s-have-some-light_ = Un peu de lumière.
there-that-s-better_ = Voilà. C'est mieux.
that-lamp-was-shot-out_ = On a tiré sur cette lampe !
someone-broke-that-light_ = Quelqu'un a cassé cette lampe !
lamp-down-search-the-area_ = Lampe détruite ! Fouillez la zone !
attack-fires-aim-aims-and-reload-206d = { $attack } tire, { $aim } vise et { $reload } recharge.
    Une balle dans la tête suffit
blackout = Black-out
survival = Survie
cipher = chiffre
foundry = fonderie
crank-the-dish = Tourner la parabole
crank-the-near-dish-round = Faites pivoter la parabole proche
cross-the-yard-and-destroy-the-1f66 = Traversez la cour et détruisez le brouilleur du hangar
enter-the-cipher = Saisir le chiffre
find-the-main-breaker_ = Trouve le disjoncteur principal.
gunfire-carries-a-long-way-this-707e = Les tirs s’entendent de loin. Ce pistolet a un silencieux
nine-days-in-that-cell_ = Neuf jours dans cette cellule.
now-that-is-a-ship_ = Ça, c’est un vaisseau.
open-the-cells = Ouvrir les cellules
take-the-cipher-from-under-the-69c4 = Prenez le chiffre sous la parabole du fond
that-was-my-desk_ = C’était mon bureau.
the-crew-made-a-stand-here_ = L’équipe a résisté ici.
the-fleet-has-turned-back_ = La flotte a fait demi-tour.
the-pumps-have-flooded_ = Les pompes sont inondées.
the-robots-come-from-the-harbour_ = Les robots viennent du port.
they-burnt-our-last-ship_ = Ils ont brûlé notre dernier vaisseau.
they-kept-our-records-warm_ = Ils ont gardé nos archives au chaud.
this-yard-has-gone-wild_ = Cette cour est en friche.
throw-the-breaker = Enclencher le disjoncteur
a-villager-was-killed = Un villageois a été tué
apples-nobody-picked-them_ = Des pommes. Personne ne les a cueillies.
darkness-hides-you-lamps-can-be-98f7 = Le noir vous cache. Une balle éteint une lampe.
{ $flashlight } allume votre torche, et vous trahit
drop-the-ladle = Lâcher la poche de coulée
get-into-the-foundry = Entrez dans la fonderie
leave-the-village-to-its-people_ = Rendons le village aux siens.
no-boat-has-sailed-in-weeks_ = Aucun bateau n’est sorti depuis des semaines.
put-the-lights-out-first_ = Coupe d’abord la lumière.
so-this-is-where-they-re-f123 = C’est donc ici qu’on les fabrique.
stay-out-of-that-beam_ = Évite ce faisceau.
stop-the-foreman = Arrêtez le contremaître
stop-the-generator = Arrêter le générateur
stop-the-generator-in-the-engine-62be = Arrêtez le générateur de la salle des machines
take-the-boat = Prenez le bateau
take-the-foundry-s-key-from-2e77 = Prenez la clé de la fonderie au bureau de la conserverie
that-s-the-last-of-them_ = C’était le dernier.
the-foreman-stands-under-a-full-57d1 = Le contremaître est sous une poche pleine.
    Son levier est sur la galerie
the-villagers-are-not-your-enemies-e797 = Les villageois ne sont pas vos ennemis. Épargnez-les
then-we-find-the-foreman_ = Ensuite, on trouve le contremaître.
they-cast-robots-in-this-village_ = On coule des robots dans ce village.
they-locked-the-village-in-here_ = Ils ont enfermé le village ici.
they-make-them-work-all-night_ = Ils les font travailler toute la nuit.
too-many-lamps-for-my-taste_ = Trop de lampes à mon goût.
a-sniper-watches-from-the-tower-98cb = Un tireur guette depuis la tour. Suivez la ligne jaune accroupi.
    Si vous voyez son rayon, bougez
robots-have-taken-the-relay_ = Les robots ont pris le relais.
our-fleet-is-in-danger_ = Notre flotte est en danger.
free-us-so-we-can-warn-dceb = Libère-nous, qu’on la prévienne.
my-joints-hate-the-snow_ = Mes joints détestent la neige.
the-hangar-is-just-ahead_ = Le hangar est juste devant.
