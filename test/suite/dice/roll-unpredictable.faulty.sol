pragma solidity >=0.7.0 <0.9.0;

contract CoinFlip {
    address payable public house;

    event Flipped(address player, bool won);

    constructor() payable {
        house = payable(msg.sender);
    }

    function flip(bool heads) external payable {
        require(msg.value > 0 && msg.value <= 1 ether);
        bool won = (uint256(blockhash(block.number - 1)) % 2 == 0) == heads;
        if (won) payable(msg.sender).transfer(2 * msg.value);
        emit Flipped(msg.sender, won);
    }

    function sweep(uint256 amount) external {
        require(msg.sender == house);
        house.transfer(amount);
    }
}
