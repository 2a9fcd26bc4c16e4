# A contract for the lifter's tests of Vyper's dispatchers and calls.

event Paid:
    payee: indexed(address)
    amount: uint256

FEE: immutable(uint256)
owner: public(address)
balances: public(HashMap[address, uint256])
history: public(DynArray[uint256, 8])
note: public(String[80])

@deploy
def __init__(fee: uint8):
    FEE = convert(fee, uint256)
    self.owner = msg.sender

@internal
def _credit(account: address, amount: uint256) -> uint256:
    self.balances[account] += amount
    return self.balances[account]

@external
@payable
def deposit():
    self._credit(msg.sender, msg.value)

@external
def give(account: address, amount: uint256 = 1) -> uint256:
    self.balances[msg.sender] -= amount
    return self._credit(account, amount) + self._credit(self.owner, FEE)

@external
def withdraw(amount: uint256):
    self.balances[msg.sender] -= amount
    send(msg.sender, amount)
    log Paid(msg.sender, amount)

@external
def record(items: DynArray[uint256, 8], note: String[80]):
    self.history = []
    for item: uint256 in items:
        if item == 3:
            break
        self.history.append(item)
    self.note = note

@external
@view
def fee() -> uint256:
    return FEE

@external
@payable
def __default__():
    self._credit(self.owner, msg.value)
