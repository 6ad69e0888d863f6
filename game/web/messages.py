"""The Finnish that views hand to templates."""

GROUP_RENAMED = "Porukan nimi on tallennettu."
MEMBER_REMOVED = "Jäsen on poistettu porukasta."
LINK_RENEWED = "Kutsulinkki on uusittu. Uusi linkki on porukan sivulla."
GROUP_REPORTED = "Kiitos. Ilmoituksesi on lähetetty valvojalle."

NO_SUCH_DATE = "Tällaista päivää ei ole kalenterissa. Valitse päivä arkistosta."
NO_SUCH_SUITS = "Päivän jaossa on 1, 2 tai 4 maata."
NO_SUCH_MONTH = "Siltä kuukaudelta ei ole päivän jakoja. Valitse päivä arkistosta."
