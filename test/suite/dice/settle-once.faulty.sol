pragma solidity >=0.7.0 <0.9.0;

contract Roulette {
    struct Bet {
        address payable gambler;
        uint256 amount;
        uint8 pocket;
        bool open;
    }

    address public oracle;
    uint256 public nextId;
    mapping(uint256 => Bet) public bets;

    constructor(address source) payable {
        oracle = source;
    }

    function place(uint8 pocket) external payable {
        require(pocket <= 36 && msg.value > 0);
        bets[nextId++] = Bet(payable(msg.sender), msg.value, pocket, true);
    }

    function settle(uint256 id, uint256 random) external {
        Bet storage bet = bets[id];
        require(msg.sender == oracle && bet.open);
        if (random % 37 == bet.pocket) bet.gambler.transfer(bet.amount * 36);
        else bet.open = false;
    }
}
