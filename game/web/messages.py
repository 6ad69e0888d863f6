"""The Finnish that views hand to templates."""

NO_SUCH_DATE = "Tällaista päivää ei ole kalenterissa. Valitse päivä arkistosta."
NO_SUCH_SUITS = "Päivän jaossa on 1, 2 tai 4 maata."
NO_SUCH_MONTH = "Siltä kuukaudelta ei ole päivän jakoja. Valitse päivä arkistosta."
