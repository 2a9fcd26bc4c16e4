pragma solidity >=0.7.0 <0.9.0;

contract CoinFlip {
    struct Bet {
        address payable player;
        uint256 stake;
        bool heads;
    }

    address payable public house;
    address public oracle;
    Bet[] public bets;

    event Flipped(address player, bool won);

    constructor(address source) payable {
        house = payable(msg.sender);
        oracle = source;
    }

    function flip(bool heads) external payable {
        require(msg.value > 0 && msg.value <= 1 ether);
        bets.push(Bet(payable(msg.sender), msg.value, heads));
    }

    function land(uint256 id, uint256 random) external {
        Bet memory bet = bets[id];
        require(msg.sender == oracle && bet.stake > 0);
        delete bets[id];
        bool won = (random % 2 == 0) == bet.heads;
        if (won) bet.player.transfer(2 * bet.stake);
        emit Flipped(bet.player, won);
    }

    function sweep(uint256 amount) external {
        require(msg.sender == house);
        house.transfer(amount);
    }
}
